about: "A JavaScript entry counts the result rows and reads a variable that a step has set, so the data chooses its hop."
entry: main.kjb
parameters: {REGION: " eu", DAYS: "3"}
sources:
  "job_script_rows_in": {id: integer, amount: integer}
targets:
  "job_script_rows_log": {label: text, detail: text}
runs:
  - rows:
      "job_script_rows_in": [[1, 5], [2, 40]]
  - rows:
      "job_script_rows_in": [[1, 5], [2, 40], [3, 41], [4, 50]]
  - rows:
      "job_script_rows_in": []
