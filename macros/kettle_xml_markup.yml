macros:
  - name: kettle_xml_markup
    description: Spells an element as XML, as Kettle does for the result type "Single node".
    arguments:
      - name: element
        type: string
        description: SQL for an element that `kettle_xml_select` gave.
