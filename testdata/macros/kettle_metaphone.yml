- sql: >-
    {{ kettle_metaphone("'Knight'") }} || ' ' || {{ kettle_metaphone("'Wright'") }}
  is: "'NT RT'"
- sql: >-
    {{ kettle_metaphone("'a'") }} || ' ' || {{ kettle_metaphone("''") }} || ' ' || {{ kettle_metaphone("'Müller'") }}
  is: "'A  MLR'"
