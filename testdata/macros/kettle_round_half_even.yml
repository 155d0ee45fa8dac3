- {sql: "{{ kettle_round_half_even('2.5e0') }}", is: "2e0"}
- {sql: "{{ kettle_round_half_even('-3.5e0') }}", is: "-4e0"}
- {sql: "{{ kettle_round_half_even('1.005e0', 2) }}", is: "1e0"}
- {sql: "{{ kettle_round_half_even('1.015e0', 2) }}", is: "1.02e0"}
- {sql: "{{ kettle_round_half_even('-0.125e0', 2) }}", is: "-0.12e0"}
- {sql: "{{ kettle_round_half_even('9.995e0', 2) }}", is: "10e0"}
- {sql: "{{ kettle_round_half_even('0.29e0', 2) }}", is: "0.29e0"}
- {sql: "{{ kettle_round_half_even('1.0050001e0', 2) }}", is: "1.01e0"}
- {sql: "{{ kettle_round_half_even('1e300', 2) }}", is: "1e300"}
- {sql: "{{ kettle_round_half_even('cast(null as double)', 2) }}", is: "null"}
# Kettle rounds a BigDecimal, which has no negative zero.
- sql: "atan2({{ kettle_round_half_even(\"cast('-0.0' as double)\") }}, -1) > 0"
  is: "true"
- sql: "atan2({{ kettle_round_half_even(\"-2e-1\") }}, -1) > 0"
  is: "true"
- sql: "atan2({{ kettle_round_half_even(\"-5e-1\") }}, -1) > 0"
  is: "true"
