macros:
  - name: kettle_adler32
    description: >-
      The Adler-32 checksum of a text's UTF-8 bytes, as a bigint.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
