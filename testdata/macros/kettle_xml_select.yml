- sql: >-
    {{ kettle_sql_join(kettle_xml_select("'<r><a k=\"1\"><a k=\"2\">x</a></a>t<p:a></p:a><a xmlns=\"u\"></a></r>'", ['*:a', '[2]']), "'|'") }}
  is: >-
    '<p:a></p:a>'
- sql: >-
    {{ kettle_sql_join(kettle_xml_select("'<r><a k=\"1\"><a k=\"2\">x</a></a>t<p:a></p:a><a xmlns=\"u\"></a></r>'", ['//a']), "'|'") }}
  fails: holds another of its name
