- sql: >-
    {{ kettle_pair_similarity("'martha'", "'marhta'") }}
  is: "0.4e0"
- sql: >-
    {{ kettle_pair_similarity("'dixon'", "'dicksonx'") }}
  is: "0.36363636363636365e0"
- sql: >-
    {{ kettle_pair_similarity("'ca'", "'abc'") }}
  is: "0.0e0"
- sql: >-
    {{ kettle_pair_similarity("'abcd'", "'badc'") }}
  is: "0.0e0"
- sql: >-
    {{ kettle_pair_similarity("''", "'ab'") }}
  is: "0.0e0"
- sql: >-
    {{ kettle_pair_similarity("''", "''") }}
  is: "1.0e0"
- sql: >-
    {{ kettle_pair_similarity("'a'", "'b'") }}
  is: "null"
- sql: >-
    {{ kettle_pair_similarity("'müller'", "'muller'") }}
  is: "0.6e0"
- sql: >-
    {{ kettle_pair_similarity("'ab*'", "'*ab'") }}
  is: "0.5e0"
- sql: >-
    {{ kettle_pair_similarity("'aaab'", "'baaa'") }}
  is: "0.6666666666666666e0"
- sql: >-
    {{ kettle_pair_similarity("'sea gull'", "'seagulls'") }}
  is: "0.8333333333333334e0"
- sql: >-
    {{ kettle_pair_similarity("'aaaa'", "'aa'") }}
  is: "0.5e0"
