macros:
  - name: kettle_format_number
    description: "Prints a number as Java's DecimalFormat does, with exact halves to the even digit. The arguments are the parts of a mask: `#,##0.00` is `places=2, grouping=','`. A number of more than 20 whole digits fails."
    arguments:
      - name: value
        type: string
        description: SQL for a number.
      - name: type
        type: string
        description: "`double`, or `decimal` for any exact type."
      - name: places
        type: integer
        description: The most digits after the decimal symbol.
      - name: min_places
        type: integer
        description: The fewest. By default, `places`.
      - name: min_digits
        type: integer
        description: The fewest digits before the decimal symbol.
      - name: decimal
        type: string
        description: The decimal symbol.
      - name: grouping
        type: string
        description: The grouping symbol, if any.
      - name: group_size
        type: integer
        description: The digits in a group.
      - name: prefix
        type: string
        description: Text before the digits.
      - name: suffix
        type: string
        description: Text after them.
      - name: negative_prefix
        type: string
        description: The prefix of a negative number. By default, a minus and `prefix`.
      - name: negative_suffix
        type: string
        description: The suffix of a negative number. By default, `suffix`.
