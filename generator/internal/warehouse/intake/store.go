package intake

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// filler gives a table its rows. A nil cell is null.
type filler func(add func(cells [][]byte) error) error

func noRows(func([][]byte) error) error { return nil }

// store is the intake schema, and wherever else the macro kettle_landed looks for landed rows.
type store interface {
	replace(ctx context.Context, table string, columns []ir.TableColumn, fill filler) error
	has(ctx context.Context, table string) (bool, error)
	// published reads a batches table, which need not exist.
	published(ctx context.Context, table string) (map[string]status, error)
	// recall reads the history table and all receipts, after making it and some tables of receipts if need be.
	recall(ctx context.Context, receiptTables []string) ([]part, receipts, error)
	// remember adds the parts of one revision to the history table, and receipts to their tables.
	remember(ctx context.Context, parts []part, owed receipts) error
	Close() error
}

// receiptsSuffix ends the name of every table or view that holds receipts.
const receiptsSuffix = "__receipts"

func (in *Intake) openStore(ctx context.Context) (store, error) {
	schema := schemaName(in.Target.Schema + link.IntakeSchema)
	switch in.Target.Adapter {
	case warehouse.DuckDBAdapter:
		return &folderStore{in.Target, in.folder("landed"), schema}, os.MkdirAll(in.folder("landed"), 0o755)
	case warehouse.TrinoAdapter:
		trino, err := in.Target.Connect(ctx)
		if err != nil {
			return nil, err
		}
		if _, err = trino.Query(ctx, schema.create()); err != nil {
			_ = trino.Close() // The first error says more.
		}
		return &trinoStore{trino, schema}, err
	}
	return nil, fmt.Errorf("the target %q is %s; files land on trino and duckdb only", in.Target.Name, in.Target.Adapter)
}

// schemaName spells the statements that both engines share.
type schemaName string

func (s schemaName) create() string {
	return "create schema if not exists " + warehouse.Identifier(string(s))
}

func (s schemaName) table(name string) string {
	return warehouse.Identifier(string(s)) + "." + warehouse.Identifier(name)
}

func (s schemaName) createTable(name string, columns []ir.TableColumn) string {
	var list []string
	for _, column := range columns {
		list = append(list, column.Name+" "+column.Type.String())
	}
	return fmt.Sprintf("create table if not exists %s (%s)", s.table(name), strings.Join(list, ", "))
}

func (s schemaName) insertReceipt(r receipt) string {
	return fmt.Sprintf("insert into %s (batch, target, committed_at) values (%s, %s, %s)",
		s.table(r.Table), warehouse.Literal(r.Batch), warehouse.Literal(r.Target), warehouse.Literal(r.At.UTC().Format(time.RFC3339)))
}

func columnList(columns []ir.TableColumn) string {
	var names []string
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return strings.Join(names, ", ")
}
