macros:
  - name: kettle_crc32
    description: >-
      The CRC32 of a text's UTF-8 bytes, as a bigint.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
