macros:
  - name: kettle_parse_date
    description: Reads text as Java's SimpleDateFormat does, and fails where Kettle fails. Empty text is null, parts may have fewer digits than the mask, and leftover text is ignored.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: mask
        type: string
        description: Literal text and runs of `y M d D E H k h K a m s S Z X`, and of `n` for a fraction of a second. With an offset, the result is in UTC.
      - name: lenient
        type: bool
        description: Rolls an impossible date over.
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
