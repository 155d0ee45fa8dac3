- sql: >-
    {{ kettle_escape_markup("'<a> & ''é'' ' || chr(128512)") }}
  is: "'&lt;a&gt; &amp; &apos;&#233;&apos; &#55357;&#56832;'"
- sql: >-
    {{ kettle_escape_markup("'é''€ł'", html=true) }}
  is: "'&eacute;''&euro;&#322;'"
