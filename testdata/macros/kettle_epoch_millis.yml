- sql: >-
    {{ kettle_epoch_millis("date '1970-01-02'") }}
  is: "86400000"
- sql: >-
    {{ kettle_epoch_millis("timestamp '1969-12-31 23:59:59.999999'") }}
  is: "-1"
- sql: >-
    {{ kettle_epoch_millis("date '1970-01-02'", time_zone='Europe/Berlin') }}
  is: "82800000"
# Before 1900, as Java's GregorianCalendar gives them.
- sql: "{{ kettle_epoch_millis(\"timestamp '0001-01-01 00:00:00'\", time_zone='UTC', julian=true) }}"
  is: "-62135769600000"
- sql: "{{ kettle_epoch_millis(\"timestamp '0001-01-01 00:00:00'\", time_zone='Europe/Berlin', julian=true) }}"
  is: "-62135773200000"
- sql: "{{ kettle_epoch_millis(\"timestamp '1899-12-30 00:00:00'\", time_zone='America/Sao_Paulo', julian=true) }}"
  is: "-2209150800000"
- sql: "{{ kettle_epoch_millis(\"timestamp '1900-01-01 00:00:00'\", time_zone='America/Sao_Paulo', julian=true) }}"
  is: "-2208977612000"
