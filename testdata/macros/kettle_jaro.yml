- sql: >-
    {{ kettle_jaro("'martha'", "'marhta'") }}
  is: "0.9444444444444445e0"
- sql: >-
    {{ kettle_jaro("'dixon'", "'dicksonx'") }}
  is: "0.7666666666666666e0"
- sql: >-
    {{ kettle_jaro("'ca'", "'abc'") }}
  is: "0.7222222222222222e0"
- sql: >-
    {{ kettle_jaro("'abcd'", "'badc'") }}
  is: "0.8333333333333334e0"
- sql: >-
    {{ kettle_jaro("''", "'ab'") }}
  is: "0.0e0"
- sql: >-
    {{ kettle_jaro("''", "''") }}
  is: "0.0e0"
- sql: >-
    {{ kettle_jaro("'a'", "'b'") }}
  is: "0.0e0"
- sql: >-
    {{ kettle_jaro("'müller'", "'muller'") }}
  is: "0.888888888888889e0"
- sql: >-
    {{ kettle_jaro("'ab*'", "'*ab'") }}
  is: "0.8888888888888888e0"
- sql: >-
    {{ kettle_jaro("'aaab'", "'baaa'") }}
  is: "0.9166666666666666e0"
- sql: >-
    {{ kettle_jaro("'sea gull'", "'seagulls'") }}
  is: "0.9166666666666666e0"
- sql: >-
    {{ kettle_jaro("'aaaa'", "'aa'") }}
  is: "0.8333333333333334e0"
- sql: >-
    {{ kettle_jaro("'martha'", "'marhta'", winkler=true) }}
  is: "0.9611111111111111e0"
- sql: >-
    {{ kettle_jaro("'dixon'", "'dicksonx'", winkler=true) }}
  is: "0.8133333333333332e0"
- sql: >-
    {{ kettle_jaro("''", "''", winkler=true) }}
  is: "0.0e0"
- sql: >-
    {{ kettle_jaro("'a'", "'b'", winkler=true) }}
  is: "0.0e0"
- sql: >-
    {{ kettle_jaro("'müller'", "'muller'", winkler=true) }}
  is: "0.9e0"
