macros:
  - name: kettle_trim
    description: "Trims as Kettle does: spaces, tabs, line breaks and other white space, but no no-break spaces."
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: side
        type: string
        description: "`left`, `right` or `both`."
