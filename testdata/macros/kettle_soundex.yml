- sql: >-
    {{ kettle_soundex("'Ashcraft'") }}
  is: "'A261'"
- sql: >-
    {{ kettle_soundex("'Tymczak'") }}
  is: "'T522'"
- sql: >-
    {{ kettle_soundex("'p fister'") }}
  is: "'P236'"
- sql: >-
    {{ kettle_soundex("'Lee'") }}
  is: "'L000'"
- sql: >-
    {{ kettle_soundex("'12'") }}
  is: "''"
- sql: >-
    {{ kettle_soundex("'testing'", refined=true) }}
  is: "'T6036084'"
- sql: >-
    {{ kettle_soundex("'Müller'") }}
  fails: "no code"
