about: "A lone $ in a replacement fails the run at the first match, even for plain text."
sources:
  replace_lone_dollar_in: {id: integer, s: text}
targets:
  replace_lone_dollar_out: {id: integer, t: text}
runs:
  - rows:
      replace_lone_dollar_in:
        - [1, "5 EUR"]
        - [2, "5 USD"]
    fails: "Illegal group reference"
