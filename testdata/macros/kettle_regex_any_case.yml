- sql: |-
    {{ kettle_regex_replace("'St. sT. ſt. É'", kettle_regex_any_case("'st\\.|é'"), "'x'") }}
  is: "'x x ſt. É'"
