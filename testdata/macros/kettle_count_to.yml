- sql: |-
    {{ kettle_count_to("3") }}
  is: "array[1, 2, 3]"
- sql: |-
    select count(*) from unnest({{ kettle_count_to("0") }}) as t (n)
  is: "0"
- sql: |-
    select count(*) from unnest({{ kettle_count_to("-2") }}) as t (n)
  is: "0"
- sql: |-
    select max(n) from unnest({{ kettle_count_to("10000") }}) as t (n)
  is: "10000"
- sql: |-
    select sum(n) from unnest({{ kettle_count_to("25000") }}) as t (n)
  is: "312512500"
