macros:
  - name: kettle_halves
    description: Spells each character past U+FFFF, such as an emoji, as two that stand for its halves in Java. The result is only good for comparing with another.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
