package survey_test

import (
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	rt "github.com/ekos-gen/ekos-gen/generator/internal/testing/reviewtest"
)

func TestInitListsTheFilesOfViewsAndSequences(t *testing.T) {
	initialize(t, rt.Files{
		"1.ktr":       k.Transformation(k.Input("read", "select nextval('numbers') as n, id from open_orders"), k.Output("write", "log")),
		"open.sql":    "create or replace view open_orders as select id from recent",
		"recent.sql":  "create view recent as select id from orders",
		"numbers.sql": "create sequence if not exists public.numbers start 5",
	}).says("open.sql  # defines open_orders", "recent.sql  # defines recent", "numbers.sql  # defines numbers")
}
