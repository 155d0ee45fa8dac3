- sql: |-
    {{ kettle_sum_in_order("array[1e-1, 2e-1, 3e-1]") }}
  is: "6.000000000000001e-1"
- sql: |-
    {{ kettle_sum_in_order("array[3e-1, 2e-1, 1e-1]") }}
  is: "6e-1"
- sql: |-
    {{ kettle_sum_in_order("case when false then array[1e0] end") }}
  is: "null"
