- sql: |-
    {{ kettle_cut("'abcdef'", 1, 3) }}
  is: "'bc'"
- sql: |-
    {{ kettle_cut("'abc'", 3, 5) }}
  is: "''"
- sql: |-
    {{ kettle_cut("'abc'", 4, 5) }}
  is: "null"
- sql: |-
    {{ kettle_cut("''", 4, 5) }}
  is: "''"
- sql: |-
    {{ kettle_cut("'abc'", 2, 1) }}
  is: "null"
- sql: |-
    {{ kettle_cut("'abcdef'", 0, -2) }}
  is: "'ef'"
- sql: |-
    {{ kettle_cut("'abc'", 0, -9) }}
  is: "'abc'"
- sql: |-
    {{ kettle_cut("'abcdef'", -1, -3) }}
  is: "'de'"
- sql: |-
    {{ kettle_cut("'abc'", -4, -5) }}
  is: "null"
- sql: |-
    {{ kettle_cut("'a😀bc'", 1, 4) }}
  is: "'😀b'"
- sql: |-
    {{ kettle_cut("'a😀b'", 0, 2) }}
  is: "'a?'"
- sql: |-
    {{ kettle_cut("cast(null as varchar)", 0, 2) }}
  is: "null"
