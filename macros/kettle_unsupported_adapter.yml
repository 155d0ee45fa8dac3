macros:
  - name: kettle_unsupported_adapter
    description: Stops compilation on an adapter that the companion macros are not tested on.
