- sql: >-
    {{ kettle_xml_value("'<r><a k=\"1\"><a k=\"2\">x</a></a>t<p:a></p:a><a xmlns=\"u\"></a></r>'", ['a', '[a = x]', '@k']) }}
  is: >-
    '1'
- sql: >-
    {{ kettle_xml_value("'<r><a k=\"1\"><a k=\"2\">x</a></a>t<p:a></p:a><a xmlns=\"u\"></a></r>'", ['a', '@j']) }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_value(kettle_xml_document("'" ~ '<a>' * 24 ~ 'x' ~ '</a>' * 24 ~ "'"), ['a']) }}
  is: >-
    'x'
- sql: >-
    {{ kettle_xml_value("'<a>&#0;</a>'", []) }}
  fails: does not allow
