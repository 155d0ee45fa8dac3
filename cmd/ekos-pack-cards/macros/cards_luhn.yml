macros:
  - name: cards_luhn
    description: Whether a number passes Luhn's check. It is null for no digits.
    arguments:
      - name: digits
        type: string
        description: SQL for a varchar that holds only digits.
