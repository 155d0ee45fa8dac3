- sql: >-
    {{ kettle_damerau_levenshtein("'martha'", "'marhta'") }}
  is: "1"
- sql: >-
    {{ kettle_damerau_levenshtein("'dixon'", "'dicksonx'") }}
  is: "4"
- sql: >-
    {{ kettle_damerau_levenshtein("'ca'", "'abc'") }}
  is: "3"
- sql: >-
    {{ kettle_damerau_levenshtein("'abcd'", "'badc'") }}
  is: "2"
- sql: >-
    {{ kettle_damerau_levenshtein("''", "'ab'") }}
  is: "2"
- sql: >-
    {{ kettle_damerau_levenshtein("''", "''") }}
  is: "0"
- sql: >-
    {{ kettle_damerau_levenshtein("'a'", "'b'") }}
  is: "1"
- sql: >-
    {{ kettle_damerau_levenshtein("'müller'", "'muller'") }}
  is: "1"
