- sql: |-
    {{ kettle_blank_as_empty("' ' || chr(9)") }}
  is: "''"
- sql: |-
    {{ kettle_blank_as_empty("' a '") }}
  is: "' a '"
- sql: |-
    {{ kettle_blank_as_empty("chr(160)") }}
  is: "chr(160)"
