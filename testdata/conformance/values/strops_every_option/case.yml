about: "Each option of String operations, by code or by label; all leave empty text empty, and a second line for a field starts again from its input."
sources:
  strops_every_option_in: {id: integer, s: text}
targets:
  strops_every_option_out: {id: integer, s: text, ltrim: text, lpad: text, rpad: text, caps: text, xml: text, html: text, unxml: text, unhtml: text, cdata: text, quoted: text, digits: text, all_md5: text}
runs:
  - rows:
      strops_every_option_in:
        - [1, null]
        - [2, ""]
        - [3, "  "]
        - [4, " ab1 "]
        - [5, "o'NEIL-smith_x\r\nstraße\t2"]
        - [6, "<a b=\"é\">&amp;lt; &eacute;&#65;"]
        - [7, "٣4😀"]
