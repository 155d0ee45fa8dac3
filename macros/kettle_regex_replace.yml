macros:
  - name: kettle_regex_replace
    description: >-
      Replaces every match of a pattern. DuckDB alone skips an empty match that directly follows another match.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: pattern
        type: string
        description: SQL for a pattern that both Joni and RE2 read.
      - name: replacement
        type: string
        description: SQL for a replacement as in Java, where `$0` to `$9` are groups and a backslash makes the next character plain.
