macros:
  - name: kettle_js_blank
    description: The part of a regular expression that matches one of JavaScript's blanks.
