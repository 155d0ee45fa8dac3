- sql: >-
    {{ kettle_levenshtein("'kitten'", "'sitting'") }}
  is: "3"
- sql: >-
    {{ kettle_levenshtein("'Müller'", "'Muller'") }}
  is: "1"
- sql: >-
    {{ kettle_levenshtein("''", "'ab'") }}
  is: "2"
