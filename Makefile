# docs/development.md describes the targets and the variables.

PYTHON ?= python3
EKOS_VENV ?= $(CURDIR)/.venv
TRINO_PREFIX ?= $(CURDIR)/.tools/trino-434
EKOS_POSTGRESQL ?= $(CURDIR)/.tools/postgresql-17
EKOS_MYSQL ?= $(CURDIR)/.tools/mysql-8.0
LINT_PREFIX ?= $(CURDIR)/.tools/golangci-lint-2.12.2
TARGET ?= duckdb

export EKOS_VENV EKOS_POSTGRESQL EKOS_MYSQL
export DO_NOT_TRACK := 1
# The tests also build copies of the checkout, which then share its compiled packages.
export GOFLAGS += -trimpath
# Cached findings name the files of the checkout that made them, so checkouts cannot share a cache.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/golangci-lint-cache

LINT_VENV := $(CURDIR)/.tools/python-lint
DBT := "$(EKOS_VENV)/bin/dbt"
GO_TEST := go test -timeout 120m
CONDA_INSTALL := micromamba create --yes --quiet --override-channels --channel conda-forge --prefix
PYTHON_FILES = $(shell git ls-files '*.py')
DBT_PACKAGES = $(shell go list -f '{{.ImportPath}} {{.TestImports}} {{.XTestImports}}' ./... | awk '/\[.*\/dbttest/ {print $$1}')

.PHONY: build platforms wheel generate example docs quick golden test test-trino on-trino lint servers venv clean

build:
	CGO_ENABLED=0 go build -o bin/ ./cmd/...

platforms:
	for platform in linux/amd64 darwin/arm64 windows/amd64; do \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -o bin/$$platform/ ./cmd/... || exit; \
	done

wheel: venv
	"$(EKOS_VENV)/bin/python" -m hatchling build --target wheel --directory dist

generate: build
	bin/ekos-gen generate --project-dir dbt_project_example

example: generate venv
	cd dbt_project_example/supplier && mkdir -p landing && cp samples/F001.csv landing/ && touch landing/supplier.ready
	PATH="$(EKOS_VENV)/bin:$$PATH" DO_NOT_TRACK=1 bin/ekos-gen intake --project-dir dbt_project_example --target $(TARGET)
	cd dbt_project_example && $(DBT) build --target $(TARGET)
	cd dbt_project_example && $(DBT) show --target $(TARGET) --quiet --limit 20 \
		--inline "select id, customer_tk, ordered_at, status, amount from {{ ref('gold__fact_orders') }} order by id"

docs:
	go test -count=1 ./generator/internal/testing/reference ./generator/internal/lang/sql/internal/scalar -update

quick:
	go test -short ./...

# A golden file shows only that the SQL has changed. Whether it is right, only the rows that dbt builds from it can show.
golden: venv
	go test -count=1 ./generator/golden -update
	changed=$$(.ci/changed-cases) && if [ -n "$$changed" ]; then $(GO_TEST) -count=1 -v ./generator/e2e -run "$$changed"; fi

test: venv servers
	env -u EKOS_TRINO_PORT $(GO_TEST) ./...

test-trino: venv
	test -x "$(TRINO_PREFIX)/bin/java" || $(CONDA_INSTALL) "$(TRINO_PREFIX)" trino-server=434 openjdk=17
	rm -rf dbt_project_example/pentaho_intake/trino
	.ci/with-trino "$(TRINO_PREFIX)" $(MAKE) on-trino

on-trino: venv
	$(if $(EKOS_TRINO_PORT),,$(error set EKOS_TRINO_PORT, or run make test-trino))
	$(GO_TEST) -count=1 $(DBT_PACKAGES)
	$(MAKE) example TARGET=trino

lint: venv .tools/python-lint/installed
	test -x "$(LINT_PREFIX)/bin/golangci-lint" || $(CONDA_INSTALL) "$(LINT_PREFIX)" golangci-lint=2.12.2
	"$(LINT_PREFIX)/bin/golangci-lint" run
	go vet ./...
	"$(LINT_VENV)/bin/ruff" check --no-cache --config .ci/ruff.toml $(PYTHON_FILES)
	"$(LINT_VENV)/bin/ruff" format --no-cache --config .ci/ruff.toml --diff $(PYTHON_FILES)
	"$(LINT_VENV)/bin/mypy" --strict --follow-untyped-imports --untyped-calls-exclude trino --cache-dir .tools/mypy \
		--python-executable "$(EKOS_VENV)/bin/python" $(PYTHON_FILES)
	"$(LINT_VENV)/bin/python" .ci/lint_sql.py "$(LINT_VENV)/bin/sqlfluff"

servers:
	test -x "$(EKOS_POSTGRESQL)/bin/postgres" || $(CONDA_INSTALL) "$(EKOS_POSTGRESQL)" postgresql=17
	test -x "$(EKOS_MYSQL)/bin/mysqld" || $(CONDA_INSTALL) "$(EKOS_MYSQL)" mysql-server=8.0

# Any other environment that the caller names is used as it is.
ifeq ($(EKOS_VENV),$(CURDIR)/.venv)
venv: .venv/installed
endif

.venv/installed: requirements.txt
.tools/python-lint/installed: .ci/requirements.txt
.venv/installed .tools/python-lint/installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --requirement $<
	touch $@

clean:
	rm -rf bin dist .venv .tools $(addprefix dbt_project_example/,target logs *.duckdb pentaho_intake supplier/landing supplier/archive)
