about: A Job executor goes on after a job that fails, and reports it. Another takes its parameter from the first row of each pair, and renames the result rows.
sources:
  job_exec_results_boats: {id: integer, kind: varchar(8), length: integer}
targets:
  job_exec_results_log: {kind: varchar(8)}
  job_exec_results_runs: {ok: boolean}
  job_exec_results_counts: {boats: integer, what: varchar(20)}
runs:
- rows:
    job_exec_results_boats: [[1, sloop, 9], [2, junk, 30], [3, null, 5], [4, sloop, 20], [5, yawl, 11]]
