- sql: >-
    {{ kettle_sql_join(kettle_xml_step("'<r><a k=\"1\"><a k=\"2\">x</a></a>t<p:a></p:a><a xmlns=\"u\"></a></r>'", 'a'), "'|'") }}
  is: >-
    '<a k="1"><a k="2">x</a></a>'
- sql: >-
    {{ kettle_sql_join(kettle_xml_step("'<r><a k=\"1\"><a k=\"2\">x</a></a>t<p:a></p:a><a xmlns=\"u\"></a></r>'", '//@k'), "'|'") }}
  is: >-
    '1|2'
- sql: >-
    {{ kettle_sql_join(kettle_xml_step("'<r><a k=\"1\"><a k=\"2\">x</a></a>t<p:a></p:a><a xmlns=\"u\"></a></r>'", 'text()'), "'|'") }}
  is: >-
    't'
