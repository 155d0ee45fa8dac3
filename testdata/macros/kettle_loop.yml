- sql: >-
    {{ kettle_loop('4', '0', '(_loop0).total + (_loop0).i', '1', '(_loop0).i + 1', names=['total', 'i'], types=['bigint', 'bigint']) }}
  is: >-
    10
- sql: >-
    {{ kettle_loop('2', "'a'", "(_loop1).s || 'b'", names=['s'], types=['varchar'], depth=1) }}
  is: >-
    'abb'
