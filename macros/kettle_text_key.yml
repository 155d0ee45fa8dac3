macros:
  - name: kettle_text_key
    description: One text that stands for several in a key. It takes SQL for any number of texts, and is the same for two lists only if
      their texts are equal in turn, or both null. `alphabet` and `ignores_blanks` say which are equal, as for `kettle_collated`. With
      `empty_is_null`, an empty text counts as a null.
