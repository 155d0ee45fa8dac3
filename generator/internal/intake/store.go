package intake

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// filler gives a table its rows. A nil cell is null.
type filler func(add func(cells [][]byte) error) error

// receipts holds, for each batch, the time at which each target loaded it.
type receipts map[string]map[string]time.Time

// store is where the macro kettle_landed looks for landed rows.
type store interface {
	replace(ctx context.Context, table string, columns []ir.TableColumn, fill filler) error
	// receipts reads those of some batches, and makes their table if need be.
	receipts(ctx context.Context, table string, batches []string) (receipts, error)
	Close() error
}

func (in *Intake) openStore(ctx context.Context) (store, error) {
	schema := warehouse.Identifier(in.Target.Schema + link.IntakeSchema)
	switch in.Target.Adapter {
	case warehouse.DuckDBAdapter:
		return &folderStore{in.Target, in.folder("landed"), schema}, os.MkdirAll(in.folder("landed"), 0o755)
	case warehouse.TrinoAdapter:
		trino, err := in.Target.Connect(ctx)
		if err != nil {
			return nil, err
		}
		if _, err = trino.Query(ctx, "create schema if not exists "+schema); err != nil {
			_ = trino.Close() // The first error says more.
		}
		return &trinoStore{trino, schema}, err
	}
	return nil, fmt.Errorf("the target %q is %s; files land on trino and duckdb only", in.Target.Name, in.Target.Adapter)
}

func receiptStatements(table string, batches []string) (create, read string) {
	var columns []string
	for _, column := range link.ReceiptColumns {
		columns = append(columns, column.Name+" "+column.Type.String())
	}
	ids := []string{"''"}
	for _, batch := range batches {
		ids = append(ids, warehouse.Literal(batch))
	}
	return fmt.Sprintf("create table if not exists %s (%s)", table, strings.Join(columns, ", ")),
		fmt.Sprintf("select batch, target, committed_at from %s where batch in (%s)", table, strings.Join(ids, ", "))
}

func (r receipts) add(batch, target, at any) error {
	id := fmt.Sprint(batch)
	if r[id] == nil {
		r[id] = map[string]time.Time{}
	}
	moment, err := time.Parse(time.RFC3339, fmt.Sprint(at))
	r[id][fmt.Sprint(target)] = moment
	return err
}

// folderStore lands CSV files, which DuckDB reads in place. Receipts are in the database, so that one commits with its load.
type folderStore struct {
	target         *warehouse.Target
	folder, schema string
}

func (*folderStore) Close() error { return nil }

func (s *folderStore) replace(ctx context.Context, table string, columns []ir.TableColumn, fill filler) error {
	return replaceFile(filepath.Join(s.folder, table+".csv"), func(file *os.File) error {
		out := bufio.NewWriterSize(file, 1<<20)
		var line []byte
		add := func(cells [][]byte) error {
			line = line[:0]
			for _, cell := range cells {
				line = append(appendCell(line, cell), ',')
			}
			line[len(line)-1] = '\n'
			if out.Available() < len(line) && ctx.Err() != nil {
				return ctx.Err()
			}
			_, err := out.Write(line)
			return err
		}
		var header [][]byte
		for _, column := range columns {
			header = append(header, []byte(column.Name))
		}
		if err := add(header); err != nil {
			return err
		}
		if err := fill(add); err != nil {
			return err
		}
		return out.Flush()
	})
}

var needsQuotes = [256]bool{',': true, '"': true, '\n': true, '\r': true, ' ': true}

// appendCell tells null from empty text by quoting the latter, which encoding/csv cannot.
func appendCell(line, cell []byte) []byte {
	quotes := cell != nil && len(cell) == 0
	for i := 0; i < len(cell) && !quotes; i++ {
		quotes = needsQuotes[cell[i]]
	}
	if !quotes {
		return append(line, cell...)
	}
	if bytes.IndexByte(cell, '"') >= 0 {
		cell = bytes.ReplaceAll(cell, []byte(`"`), []byte(`""`))
	}
	return append(append(append(line, '"'), cell...), '"')
}

func (s *folderStore) receipts(ctx context.Context, table string, batches []string) (receipts, error) {
	create, read := receiptStatements(s.schema+"."+table, batches)
	prepare := "create schema if not exists " + s.schema + "; " + create
	rows, err := s.target.ShowAlone(ctx, "{% do run_query("+jinja.String(prepare)+") %}"+jinja.Text(read))
	found := receipts{}
	for i := 0; i < len(rows) && err == nil; i++ {
		err = found.add(rows[i]["batch"], rows[i]["target"], rows[i]["committed_at"])
	}
	return found, err
}

// trinoStore lands Iceberg tables through the client.
type trinoStore struct {
	*warehouse.Trino
	schema string
}

// statementRows bounds the rows of one statement, in bytes. Trino takes a million characters by default.
const statementRows = 900_000

// replace sends rows as one JSON text a statement, which Trino plans far quicker than as many values.
func (s *trinoStore) replace(ctx context.Context, table string, columns []ir.TableColumn, fill filler) error {
	var list []string
	for i, column := range columns {
		list = append(list, fmt.Sprintf("cast(cells[%d] as %s) as %s", i+1, column.Type, warehouse.Identifier(column.Name)))
	}
	verb, rows := "create or replace table "+s.schema+"."+table+" as", []byte{}
	flush := func() error {
		_, err := s.Query(ctx, fmt.Sprintf("%s select %s from unnest(cast(json_parse('[%s]') as array(array(varchar)))) as landed (cells)",
			verb, strings.Join(list, ", "), bytes.TrimSuffix(rows, []byte(","))))
		verb, rows = "insert into "+s.schema+"."+table, rows[:0]
		return err
	}
	texts := make([]*string, len(columns))
	err := fill(func(cells [][]byte) error {
		for i, cell := range cells {
			if texts[i] = nil; cell != nil {
				texts[i] = new(string(cell))
			}
		}
		row, err := json.Marshal(texts)
		if row = bytes.ReplaceAll(row, []byte("'"), []byte("''")); err == nil && len(rows)+len(row) > statementRows {
			err = flush()
		}
		rows = append(append(rows, row...), ',')
		return err
	})
	if err != nil {
		return err
	}
	return flush()
}

func (s *trinoStore) receipts(ctx context.Context, table string, batches []string) (receipts, error) {
	create, read := receiptStatements(s.schema+"."+table, batches)
	if _, err := s.Query(ctx, create); err != nil {
		return nil, err
	}
	rows, err := s.Query(ctx, read)
	found := receipts{}
	for i := 0; i < len(rows) && err == nil; i++ {
		err = found.add(rows[i][0], rows[i][1], rows[i][2])
	}
	return found, err
}
