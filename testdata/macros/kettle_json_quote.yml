- sql: >-
    {{ kettle_json_quote("'a\"/é€' || chr(10) || chr(27)") }}
  is: >-
    '"a\"/é€\n\u001b"'
- sql: >-
    {{ kettle_json_quote("'a\\/é€' || chr(27)", for_web=true) }}
  is: >-
    '"a\\\/é\u20AC\u001B"'
- sql: >-
    {{ kettle_json_quote("''") }}
  is: >-
    '""'
- sql: >-
    {{ kettle_json_quote('cast(null as varchar)') }}
  is: >-
    null
