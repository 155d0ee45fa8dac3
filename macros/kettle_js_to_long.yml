macros:
  - name: kettle_js_to_long
    description: "Java's cast to `long`: it cuts toward zero, and stops at the largest and the smallest."
    arguments:
      - name: number
        type: string
        description: "SQL for a double."
