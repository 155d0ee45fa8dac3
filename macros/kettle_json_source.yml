macros:
  - name: kettle_json_source
    description: >-
      Gives the JSON in which the paths of JSON input search a field. A null is an empty object. Kettle takes plain words for one string,
      in which no path finds anything, so they become an empty one.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
