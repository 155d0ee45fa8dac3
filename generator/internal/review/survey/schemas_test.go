package survey_test

import (
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	rt "github.com/ekos-gen/ekos-gen/generator/internal/testing/reviewtest"
)

func TestUnsetSchemaIsThatUnderWhichOtherFilesNameItsTables(t *testing.T) {
	copying := func(from, schema, table string) string {
		return k.Transformation(k.Input("read", "select id from "+from), k.Reload("write", table).With("schema", schema))
	}
	s := initialize(t, rt.Files{
		"1.ktr": copying("erp.orders", "${STG_SCHEMA}", "orders"),
		"2.ktr": copying("staging.orders", "${TARGET}", "sales"),
		"3.ktr": copying("mart.sales", "mart", "totals"),
		"4.ktr": copying("erp.parts", "${COPY}", "parts"),
	})
	s.says("STG_SCHEMA: staging  # CHECK", "TARGET: mart  # CHECK", `# COPY: ""`)
}

func TestInitProposesWhatAnUndefinedRoutineWrites(t *testing.T) {
	entry := k.Node{Name: "tidy up", Type: "SQL"}.With("connection", "db").With("sql", "delete from log; call tidy()")
	initialize(t, rt.Files{"job.kjb": k.Job(entry)}).says(`# - {file: job.kjb, step: "tidy up", tables: [db.log]}  # no DDL defines the routine tidy`)
}
