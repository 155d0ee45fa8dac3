- sql: "{{ kettle_not_nan(\"1.5e0\") }}"
  is: "1.5e0"
- sql: "{{ kettle_not_nan(\"cast('Infinity' as double)\") }}"
  is: "cast('Infinity' as double)"
- sql: "{{ kettle_not_nan(\"cast('NaN' as double)\") }}"
  fails: holds NaN
- sql: "{{ kettle_not_nan(\"cast(null as double)\") }}"
  is: "null"
