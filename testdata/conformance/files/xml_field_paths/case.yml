about: Paths go down, up and through predicates, over references, comments and line breaks. The XML is in a field.
sources:
  xml_field_paths_src: {id: integer, doc: text}
targets:
  xml_field_paths_items: {sku: text, second: text, final: text, note: text, qty: text, buyer: text, shop: text, quoted: text, total: text, anywhere: text,
    own: text, toy: text, other: text, n: bigint}
  xml_field_paths_firsts: {sku: text}
  xml_field_paths_tags: {tag: text}
runs:
- rows:
    xml_field_paths_src:
    - [0, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<!DOCTYPE shop SYSTEM \"shop.dtd\">\r\n<shop name=\"A > B\r\n&#10;C\" id='it&apos;s'>\r\n <order\
        \ no=\"1\"><item sku=\"a\" kind=\"toy\"><qty>2</qty><tag>x</tag><tag>y</tag><item sku=\"inner\"/></item><item sku=\"b\"><qty> 7 </qty><note>a<b>b</b><!--\
        \ c --><![CDATA[<d>]]>&#x1F600;\r\ne &amp;lt;</note></item><buyer>Åsa</buyer></order>\r\n <order no=\"2\"><item sku=\"c\" kind=\"\"><tag>z</tag></item><buyer/></order><total>3</total></shop>"]
    - [1, '<?xml version="1.0" encoding="ISO-8859-1"?><shop><order><item sku="é" kind="toy"/></order></shop>']
- rows:
    xml_field_paths_src:
    - [1, <shop><order></shop></order>]
  fails: the XML is not well-formed
