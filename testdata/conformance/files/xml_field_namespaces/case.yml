about: A plain name finds an element of a default namespace only if the step is namespace aware. The XML is in a field.
database: mysql
sources:
  xml_field_namespaces_src: {id: int, doc: text}
targets:
  xml_field_namespaces_written: {id: text, name: text, flag: text, page: text}
  xml_field_namespaces_aware: {id: text, name: text, flag: text, beside: text}
runs:
- rows:
    xml_field_namespaces_src:
    - [0, '<s:reply xmlns:s="urn:s"><s:body><list xmlns="urn:l" s:page="1"><row id="1"><name>one</name></row><row id="2"><name>two</name><s:flag>Y</s:flag></row></list><plain><name>three</name></plain></s:body></s:reply>']
