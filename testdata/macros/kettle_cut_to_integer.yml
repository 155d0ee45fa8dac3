- sql: >-
    {{ kettle_cut_to_integer('2.99') }}
  is: "2"
- sql: >-
    {{ kettle_cut_to_integer('-2.99e0') }}
  is: "-2"
