package compile_test

import (
	"strings"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func TestForeignKeysAreCheckedWhereTheParentIsAtHand(t *testing.T) {
	const keys = "alter table a add primary key (id); alter table b add foreign key (id) references a;"
	parent, child := k.Run("parent.ktr"), k.Run("child.ktr")
	for name, c := range map[string]struct {
		entries   []k.Node
		isChecked bool
	}{
		"loaded before":     {[]k.Node{parent, child}, true},
		"read by the load":  {[]k.Node{statements("fill", "insert into b select coalesce(a.id, 0) from src left join a on a.name = src.name")}, true},
		"read by no step":   {[]k.Node{child}, false},
		"loaded afterwards": {[]k.Node{child, parent}, false},
		"disabled":          {[]k.Node{k.Run("gap.ktr"), child}, false},
		"turned off":        {[]k.Node{statements("off", "alter table b drop constraint b_id_fkey"), parent, child}, false},
	} {
		t.Run(name, func(t *testing.T) {
			result := fixture{pkg: "entry: [x.kjb]", files: map[string]string{"db.sql": ddl + keys}, kettle: map[string]string{
				"x.kjb": k.Job(c.entries...), "parent.ktr": copying("src", "a"), "child.ktr": copying("src", "b"),
				"gap.ktr": k.Transformation(k.Input("read", "select id, name from src"), mystery, k.Reload("write", "a")),
			}}.compile(t)
			result.enabled("b")
			isChecked := false
			for file := range result.Files {
				isChecked = isChecked || strings.HasPrefix(file, "tests/") && strings.Contains(file, "orphan_id")
			}
			if isChecked != c.isChecked {
				t.Errorf("the key is checked: %v", isChecked)
			}
		})
	}
}

func TestAnUntranslatedCheckConstraintIsAGap(t *testing.T) {
	const checks = `alter table a add check (is_valid(name));
		alter table b add check (((name)::text = ANY ((ARRAY['x'::character varying, 'y'::character varying])::text[])));`
	result := fixture{
		files:  map[string]string{"db.sql": ddl + checks},
		kettle: map[string]string{"a.ktr": copying("src", "a"), "b.ktr": copying("src", "b")},
	}.compile(t)
	result.disabled("a", "G307", "is_valid")
	result.enabled("b")
}

// pg_dump spells each constraint anew.
func TestDumpedCheckConstraintsAreTranslated(t *testing.T) {
	checks := []string{
		`CHECK (((n)::text = ANY ((ARRAY['x'::character varying, 'y'::character varying])::text[])))`,
		`CHECK (((n)::text <> ALL ((ARRAY['x'::character varying, 'y'::character varying])::text[])))`,
		`CHECK ((k = ANY (ARRAY['a'::bpchar, 'b'::bpchar])))`,
		`CHECK ((t = ANY (ARRAY['a'::text, 'b'::text])))`,
		`CHECK ((i = ANY (ARRAY[1, 2])))`,
		`CHECK ((m = ANY (ARRAY[(1)::numeric, 2.5])))`,
		`CHECK (((m >= (0)::numeric) AND (m <= 9.5)))`,
		`CHECK (((n)::text ~~ 'a%'::text))`,
		`CHECK (((n)::text !~~* 'a%'::text))`,
		`CHECK (((n)::text ~ '^a'::text))`,
		`CHECK (((n)::text ~* '^a'::text))`,
		`CHECK ((length((n)::text) > 0))`,
		`CHECK ((TRIM(BOTH FROM n) <> ''::text))`,
		`CHECK ((d >= '2000-01-01'::date))`,
		`CHECK ((ts <= now()))`,
		`CHECK ((d <= CURRENT_DATE))`,
		`CHECK ((b OR (i IS NULL)))`,
		`CHECK ((i > '-1'::integer))`,
		`CHECK ((upper((n)::text) = (n)::text))`,
		`CHECK ((d <= ts))`,
		`CHECK ((ts > (d + '1 day'::interval)))`,
		`CHECK ((EXTRACT(day FROM d) = (1)::numeric))`,
	}
	const table = "create table checked (id bigint, name text, n varchar(9), k char(2), t text, i int, m numeric(8,2), d date, ts timestamp, b bool, "
	for _, check := range checks {
		fixture{files: map[string]string{"db.sql": ddl + table + check + ");"}, kettle: map[string]string{"t.ktr": copying("src", "checked")}}.
			compile(t).enabled("checked")
	}
}
