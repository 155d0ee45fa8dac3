- sql: >-
    {{ kettle_epoch_millis("date '1970-01-02'") }}
  is: "86400000"
- sql: >-
    {{ kettle_epoch_millis("timestamp '1969-12-31 23:59:59.999999'") }}
  is: "-1"
- sql: >-
    {{ kettle_epoch_millis("date '1970-01-02'", time_zone='Europe/Berlin') }}
  is: "82800000"
