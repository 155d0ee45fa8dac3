- sql: "{% call(n) kettle_once('3') %}{{ n }} * {{ n }}{% endcall %}"
  is: "9"
- sql: "{% call(n) kettle_once('1' ~ ' + 1' * 19) %}{{ n }} * {{ n }}{% endcall %}"
  is: "400"
