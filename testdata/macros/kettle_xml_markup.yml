- sql: >-
    {{ kettle_xml_markup("'<a  k = ''\"&#233;''><b></b>&apos;&lt;</a>'") }}
  is: >-
    '<a k="&quot;é"><b/>''&lt;</a>'
- sql: >-
    {{ kettle_xml_markup("'<a>&;x&;</a>'") }}
  fails: cannot spell
