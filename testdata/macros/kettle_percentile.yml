- sql: |-
    {{ kettle_percentile("array[1e0, 2e0, 4e0, 8e0]", "50") }}
  is: "3e0"
- sql: |-
    {{ kettle_percentile("array[1e0, 2e0, 4e0, 8e0]", "75") }}
  is: "7e0"
- sql: |-
    {{ kettle_percentile("array[1e0, 2e0, 4e0, 8e0]", "10") }}
  is: "1e0"
- sql: |-
    {{ kettle_percentile("array[1e0, 2e0, 4e0, 8e0]", "100") }}
  is: "8e0"
- sql: |-
    {{ kettle_percentile("array[5e0]", "50") }}
  is: "5e0"
- sql: |-
    {{ kettle_percentile("case when false then array[1e0] end", "50") }}
  is: "null"
- sql: |-
    {{ kettle_percentile("array[1e0, 2e0, 4e0, 8e0]", "50", nearest_rank=true) }}
  is: "2e0"
- sql: |-
    {{ kettle_percentile("array[1e0, 2e0, 4e0, 8e0]", "51", nearest_rank=true) }}
  is: "4e0"
