- sql: >-
    {{ kettle_code_point("'é'") }}
  is: "233"
