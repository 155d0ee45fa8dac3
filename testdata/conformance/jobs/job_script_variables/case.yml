about: "A JavaScript entry computes variables from parameters. Its last value chooses the hop, and a call that returns nothing is false."
entry: main.kjb
parameters: {REGION: " eu", DAYS: "3"}
sources:
  "job_script_variables_in": {id: integer, amount: integer}
targets:
  "job_script_variables_log": {label: text, detail: text}
runs:
  - rows:
      "job_script_variables_in": [[1, 5], [2, 40]]
  - rows:
      "job_script_variables_in": [[1, 5], [2, 40], [3, 41], [4, 50]]
  - rows:
      "job_script_variables_in": []
