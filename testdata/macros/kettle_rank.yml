- sql: "{{ kettle_rank('2 - 3') }} * 2"
  is: "-2"
- sql: "{{ kettle_rank('cast(null as bigint)') }}"
  is: "null"
