macros:
  - name: kettle_parse_timestamp
    description: "Reads text as a Kettle Timestamp: in JDBC's form `yyyy-MM-dd HH:mm:ss` with any fraction, or else by the mask. It fails where Kettle fails."
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: mask
        type: string
        description: A mask for `kettle_parse_date`.
      - name: lenient
        type: bool
        description: Rolls an impossible date over when it is read by the mask.
      - name: or_null
        type: bool
        description: Gives null instead of failing.
      - name: time_zone
        type: string
        description: The zone of the wall clock, as an IANA name. An hour that it skips for summer time is impossible, and a day whose midnight it skips starts at one.
      - name: months
        type: string
        description: The full names of the months and then the short ones, parted by bars, in place of the English.
      - name: days
        type: string
        description: The same for the days of the week, from Monday.
