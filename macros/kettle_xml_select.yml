macros:
  - name: kettle_xml_select
    description: >-
      Gives the array of nodes to which a path leads, in the order of the document.
    arguments:
      - name: node
        type: string
        description: SQL for a document that `kettle_xml_document` gave, or for one of its elements.
      - name: path
        type: list[string]
        description: The steps, as for `kettle_xml_step`. Predicates may follow each, such as `[2]`, `[last()]`, `[a/@b]`, `[a = text]`, `[a number > 1]` or `[. != text]`.
