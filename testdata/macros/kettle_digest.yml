- sql: |-
    {{ kettle_digest("'Zoë'", 'md5') }}
  is: "'fb44af73417cf03c023d098e7f07c114'"
- sql: |-
    {{ kettle_digest("'Zoë'", 'sha1') }}
  is: "'4771a7b47db3a5a31ed1e4375e91e7cdc675060b'"
- sql: |-
    {{ kettle_digest("'Zoë'", 'sha256') }}
  is: "'c6a12698582fc1104ea24107a2d7268145ff06ef859707729d01fd060897f067'"
- sql: |-
    {{ kettle_digest("'Zoë'", 'md5', 'decimal') }}
  is: "'251-68-175-115-65-124-240-60-2-61-9-142-127-7-193-20'"
- sql: |-
    {{ kettle_digest("'Zoë'", 'md5', 'binary') }}
  is: "from_hex('fb44af73417cf03c023d098e7f07c114')"
