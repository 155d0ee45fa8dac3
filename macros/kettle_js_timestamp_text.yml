macros:
  - name: kettle_js_timestamp_text
    description: "The text of Java's `java.sql.Timestamp`, which has at least one digit after the point."
    arguments:
      - name: moment
        type: string
        description: "SQL for a date or a timestamp."
