- sql: >-
    {{ kettle_unescape_markup("'R&D &amp;lt; &nbsp;&#233;&#xE9;&#xZ;&;&apos;'") }}
  is: "'R&D &lt; &nbsp;éé&#xZ;&;'''"
- sql: >-
    {{ kettle_unescape_markup("'&eacute;&apos;&Eacute;'", html=true) }}
  is: "'é&apos;É'"
