version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - nolintlint
    - revive
    - unconvert
    - unparam
  exclusions:
    presets:
      - std-error-handling
  settings:
    gocritic:
      disabled-checks: [ifElseChain] # a switch reads no better for three branches
    staticcheck:
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1001] # the default, and "not both" may stay as it is meant
    nolintlint:
      require-explanation: true
      require-specific: true
    # The layers, from the top. A package imports from its own layer and from those below it.
    # The longest matching prefix decides, and a final $ matches one package alone.
    depguard:
      rules:
        cli:
          files: ["**/generator/cli/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/cmd, desc: a higher layer }
        rule-families:
          files: ["**/rules/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/generator/cli, desc: a higher layer }
            - { pkg: github.com/ekos-gen/ekos-gen/generator/internal, desc: rules use only what an outside pack can use }
        internal:
          files: ["**/generator/internal/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ekos-gen/ekos-gen/rules$
            - github.com/ekos-gen/ekos-gen/rules/serve
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/generator/cli, desc: a higher layer }
            - { pkg: github.com/ekos-gen/ekos-gen/rules/, desc: the host is handed its rules }
        below-compile:
          files: ["**/generator/internal/**", "!**/generator/internal/{compile,survey,preflight,verify,propose}/**", "!**/generator/internal/review/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/generator/internal/compile, desc: a higher layer }
        back-end:
          files: ["**/generator/internal/{emit,sqlgen,plan}/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ekos-gen/ekos-gen/generator/internal/emit
            - github.com/ekos-gen/ekos-gen/generator/internal/sqlgen
            - github.com/ekos-gen/ekos-gen/generator/internal/plan
            - github.com/ekos-gen/ekos-gen/generator/internal/lower
            - github.com/ekos-gen/ekos-gen/generator/internal/link
            - github.com/ekos-gen/ekos-gen/generator/internal/estate
            - github.com/ekos-gen/ekos-gen/generator/internal/catalog
            - github.com/ekos-gen/ekos-gen/generator/internal/kettle
            - github.com/ekos-gen/ekos-gen/generator/internal/config
            - github.com/ekos-gen/ekos-gen/generator/internal/lock
            - github.com/ekos-gen/ekos-gen/generator/internal/export
            - github.com/ekos-gen/ekos-gen/generator/internal/project
            - github.com/ekos-gen/ekos-gen/generator/internal/naming
            - github.com/ekos-gen/ekos-gen/generator/internal/jinja
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/generator/internal, desc: a higher layer }
        middle:
          files: ["**/generator/internal/{lower,link,estate}/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ekos-gen/ekos-gen/generator/internal/lower
            - github.com/ekos-gen/ekos-gen/generator/internal/link
            - github.com/ekos-gen/ekos-gen/generator/internal/estate
            - github.com/ekos-gen/ekos-gen/generator/internal/catalog
            - github.com/ekos-gen/ekos-gen/generator/internal/kettle
            - github.com/ekos-gen/ekos-gen/generator/internal/config
            - github.com/ekos-gen/ekos-gen/generator/internal/lock
            - github.com/ekos-gen/ekos-gen/generator/internal/export
            - github.com/ekos-gen/ekos-gen/generator/internal/project
            - github.com/ekos-gen/ekos-gen/generator/internal/naming
            - github.com/ekos-gen/ekos-gen/generator/internal/jinja
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/generator/internal, desc: a higher layer }
        inputs:
          files: ["**/generator/internal/{catalog,kettle,config,export,lock,warehouse,project}/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ekos-gen/ekos-gen/generator/internal/catalog
            - github.com/ekos-gen/ekos-gen/generator/internal/kettle
            - github.com/ekos-gen/ekos-gen/generator/internal/config
            - github.com/ekos-gen/ekos-gen/generator/internal/lock
            - github.com/ekos-gen/ekos-gen/generator/internal/export
            - github.com/ekos-gen/ekos-gen/generator/internal/project
            - github.com/ekos-gen/ekos-gen/generator/internal/naming
            - github.com/ekos-gen/ekos-gen/generator/internal/jinja
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/generator/internal, desc: a higher layer }
        rule-contract:
          files: ["**/rules/*.go", "**/rules/{serve,ruletest}/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ekos-gen/ekos-gen/rules/serve
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/rules/, desc: a higher layer }
        front-ends:
          files: ["**/generator/lang/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/generator/cli, desc: a higher layer }
            - { pkg: github.com/ekos-gen/ekos-gen/generator/internal, desc: a higher layer }
            - { pkg: github.com/ekos-gen/ekos-gen/rules, desc: a higher layer }
        core:
          files: ["**/generator/{ir,diag}/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ekos-gen/ekos-gen/generator/ir
            - github.com/ekos-gen/ekos-gen/generator/diag
            - github.com/ekos-gen/ekos-gen/macros
            - github.com/ekos-gen/ekos-gen/schema
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/, desc: a higher layer }
        embedded:
          files: ["**/macros/*.go", "**/schema/*.go", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/ekos-gen/ekos-gen/, desc: a higher layer }

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
