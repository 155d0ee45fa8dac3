- sql: >-
    {{ kettle_xml_text("'<a>&amp;lt;<b>&#x1F600;&#233;</b>&;</a>'") }}
  is: >-
    '&lt;😀é'
