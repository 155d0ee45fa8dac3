macros:
  - name: kettle_xml_text
    description: >-
      Gives the text of a node and of all below it.
    arguments:
      - name: node
        type: string
        description: SQL for a node that `kettle_xml_select` gave.
