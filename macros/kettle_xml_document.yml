macros:
  - name: kettle_xml_document
    description: >-
      Makes XML plain enough for regular expressions. It gives null for what is not well-formed, has more than 24 levels, or has a DOCTYPE with definitions.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: needs
        type: list[string]
        description: What else must hold. `no default namespace`, `one default namespace`, or `xmlns:p` for a prefix that is the only one of its only namespace.
