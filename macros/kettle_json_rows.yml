macros:
  - name: kettle_json_rows
    description: Pairs off the values that several paths have found, as the JSON input step does. Each row is one text, with the character
      31 between its values. It takes SQL for any number of arrays of JSON texts. Of several rows, those that hold only nulls are dropped
      unless `keeps_nulls` is set.
