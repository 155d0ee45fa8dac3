- sql: >-
    {{ kettle_loop('2', "'a'", kettle_loop_variable(name='s', depth=1) ~ " || 'b'", names=['s'], types=['varchar'], depth=1) }}
  is: >-
    'abb'
