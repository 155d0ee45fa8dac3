- sql: "'a'{{ kettle_fixed_parameter('MODE', 'full', 'shop') }}"
  is: "'a'"
