macros:
  - name: kettle_xml_value
    description: >-
      Gives the text of the first node to which a path leads, or null if there is none.
    arguments:
      - name: node
        type: string
        description: SQL for a document that `kettle_xml_document` gave, or for one of its elements.
      - name: path
        type: list[string]
        description: The steps, as for `kettle_xml_step`. Predicates may follow each, such as `[2]`, `[last()]`, `[a/@b]`, `[a = text]`, `[a number > 1]` or `[. != text]`.
      - name: gives
        type: string
        description: What to give in place of the `text`. That is the `count` of the nodes, or the first one's `name`, `local-name` or `markup`.
