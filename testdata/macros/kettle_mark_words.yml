- sql: |-
    replace({{ kettle_mark_words("'é_1, b'") }}, chr(65535), '|')
  is: "'||é_1||, ||b||'"
- sql: |-
    replace({{ kettle_mark_words("'a‿b'", unicode_classes=true) }}, chr(65535), '|')
  is: "'||a‿b||'"
