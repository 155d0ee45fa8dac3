- sql: >-
    {{ kettle_xml_document("'<?xml version=\"1.0\"?><!-- c --><a x=\"1>2\" ><b/><![CDATA[<&]]></a >'") }}
  is: >-
    '<_><a x="1&gt;2"><b></b>&;&lt;&amp;&;</a></_>'
- sql: >-
    {{ kettle_xml_document("cast(null as varchar)") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("''") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<a><b></a></b>'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<a/><a/>'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<a/>x'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<a>&nbsp;</a>'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<a>1 < 2</a>'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<a x=1/>'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<a x=\"1\" x=\"2\"/>'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<p:a/>'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("' <?xml version=\"1.0\"?><a/>'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<!DOCTYPE a [<!ENTITY e \"x\">]><a/>'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'" ~ '<a>' * 25 ~ '</a>' * 25 ~ "'") }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<a><b xmlns=\"u\"/></a>'", needs=['no default namespace']) }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<a xmlns=\"v\"><b xmlns=\"u\"/></a>'", needs=['one default namespace']) }}
  is: >-
    null
- sql: >-
    {{ kettle_xml_document("'<p:a xmlns:p=\"u\" xmlns:q=\"u\"/>'", needs=['xmlns:p']) }}
  is: >-
    null
