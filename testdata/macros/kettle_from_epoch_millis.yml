- sql: >-
    {{ kettle_from_epoch_millis('1709164800123') }}
  is: "timestamp '2024-02-29 00:00:00.123'"
- sql: >-
    {{ kettle_from_epoch_millis('-1', time_zone='Europe/Berlin') }}
  is: "timestamp '1970-01-01 00:59:59.999'"
- sql: "{{ kettle_from_epoch_millis(\"-2209150800000\", time_zone='America/Sao_Paulo') }}"
  is: "timestamp '1899-12-30 00:00:00'"
