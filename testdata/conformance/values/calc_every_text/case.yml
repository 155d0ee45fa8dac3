about: "The text functions, on markup, accents, line breaks, empty text and numbers."
sources:
  calc_every_text_in: {"id": "integer", "t": "varchar(200)", "w": "varchar(200)", "h": "varchar(200)", "n": "double precision"}
targets:
  calc_every_text_out: {"id": "integer", "upper_case": "varchar(200)", "lower_case": "varchar(200)", "init_cap": "varchar(200)", "mask_xml": "varchar(200)", "unescape_xml": "varchar(200)", "escape_html": "varchar(200)", "unescape_html": "varchar(200)", "escape_sql": "varchar(200)", "use_cdata": "varchar(200)", "get_only_digits": "varchar(200)", "remove_digits": "varchar(200)", "remove_cr": "varchar(200)", "remove_lf": "varchar(200)", "remove_crlf": "varchar(200)", "remove_tab": "varchar(200)", "byte_to_hex_encode": "varchar(200)", "char_to_hex_encode": "varchar(200)", "sound": "varchar(200)", "refined": "varchar(200)", "bytes": "varchar(200)", "chars": "varchar(200)", "len": "bigint", "distance": "bigint", "number_text": "varchar(200)"}
runs:
  - rows:
      calc_every_text_in:
        - [1, "straße o'NEIL_x <é> & \"€\"", "Ashcraft", "4a6F", 10000000.0]
        - [2, "a1\tb2\r\nc &amp;lt; &eacute;&#233;&#xE9;&", "Tymczak", "94A", 0.0001]
        - [3, "", "", "", 12]
        - [4, "😁x", "p-fister", "4142", -0.5]
        - [5, null, null, null, null]
