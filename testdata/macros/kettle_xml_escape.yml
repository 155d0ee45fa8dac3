- sql: >-
    {{ kettle_xml_escape("'<a> &amp; ' || chr(34)") }}
  is: >-
    '&lt;a&gt; &amp;amp; "'
- sql: >-
    {{ kettle_xml_escape("chr(34) || chr(10)", in_attribute=true) }}
  is: >-
    '&#34;&#xA;'
