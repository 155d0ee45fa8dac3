- sql: >-
    {{ kettle_trim("chr(9) || ' a b' || chr(13) || chr(10) || chr(12288)") }}
  is: "'a b'"
- sql: >-
    {{ kettle_trim("' a '", side='left') }}
  is: "'a '"
- sql: >-
    {{ kettle_trim("' a '", side='right') }}
  is: "' a'"
- sql: >-
    {{ kettle_trim("chr(160) || 'a' || chr(8199)") }}
  is: "chr(160) || 'a' || chr(8199)"
