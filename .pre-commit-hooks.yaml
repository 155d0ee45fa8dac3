# docs/automation.md says how to use these. They always run: a deleted file changes the output too, and pre-commit lists none.
- id: ekos-gen
  name: ekos-gen
  description: Regenerate the dbt models of each project that has a pentaho_sources.yml.
  entry: ekos-gen hook generate
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: ekos-gen-check
  name: ekos-gen check
  description: Fail if the generated dbt models are out of date.
  entry: ekos-gen hook check
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
