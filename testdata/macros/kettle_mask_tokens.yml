- sql: >-
    {{ kettle_quote(kettle_mask_tokens("yyyy-M'T'H").replace('\n', ' ')) }}
  is: "'yyyy ''- M ''T H'"
