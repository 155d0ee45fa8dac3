macros:
  - name: kettle_xml_step
    description: >-
      Gives the array of nodes to which one step of a path leads.
    arguments:
      - name: node
        type: string
        description: SQL for a document that `kettle_xml_document` gave, or for one of its elements.
      - name: step
        type: string
        description: A name in no namespace, `=name` for one as it is written, `*:name` for one with any prefix, `*`, `@name` or `text()`. After `//` a name is found at any depth.
