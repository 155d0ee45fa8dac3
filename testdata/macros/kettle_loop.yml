- sql: >-
    {{ kettle_loop('4', '0', kettle_loop_variable(name='total') ~ ' + ' ~ kettle_loop_variable(name='i'), '1', kettle_loop_variable(name='i') ~ ' + 1', names=['total', 'i'], types=['bigint', 'bigint']) }}
  is: >-
    10
