- sql: >-
    {{ kettle_entities() }}
  is: "'[34]&quot;34[38]&amp;38[60]&lt;60[62]&gt;62[39]&apos;39'"
- sql: >-
    strpos({{ kettle_entities(html=true) }}, '[8364]&euro;8364') > 0
  is: "true"
