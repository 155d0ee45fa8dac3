macros:
  - name: kettle_xml_escape
    description: Escapes a text for XML, as the Saxon that comes with Kettle does.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: in_attribute
        type: bool
        description: Whether quotes, tabs and line feeds are escaped too.
