- sql: >-
    {{ kettle_loop('2', '1', kettle_in_turn('(_loop0).n + 1', '_next * _next', name='_next'), names=['n'], types=['bigint']) }}
  is: "25"
