macros:
  - name: kettle_enclose
    description: >-
      Encloses a text and doubles the enclosures in it, as Concat fields does. An empty text stays empty.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: enclosure
        type: string
        description: SQL for the enclosure.
      - name: separator
        type: optional[string]
        description: SQL for the separator. If given, only a text that holds it or the enclosure is enclosed.
