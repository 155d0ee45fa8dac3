package intake

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// trinoStore lands Iceberg tables through the client.
type trinoStore struct {
	*warehouse.Trino
	schema schemaName
}

// pendingQuerySuffix ends the name of a table that holds the query of a view of receipts, in a catalog without views.
const pendingQuerySuffix = "__pending__query"

// statementRows bounds the rows of one statement, in bytes. Trino takes a million characters by default.
const statementRows = 900_000

func (s *trinoStore) replace(ctx context.Context, table string, columns []ir.TableColumn, fill filler) error {
	return s.send(ctx, "create or replace table "+s.schema.table(table)+" as", table, columns, fill)
}

// send starts with a verb, and goes on with inserts. The rows of a statement are one JSON text, which Trino plans far quicker than as many values.
func (s *trinoStore) send(ctx context.Context, verb, table string, columns []ir.TableColumn, fill filler) error {
	var list []string
	for i, column := range columns {
		list = append(list, fmt.Sprintf("cast(cells[%d] as %s) as %s", i+1, column.Type, warehouse.Identifier(column.Name)))
	}
	rows := []byte{}
	flush := func() error {
		_, err := s.Query(ctx, fmt.Sprintf("%s select %s from unnest(cast(json_parse('[%s]') as array(array(varchar)))) as landed (cells)",
			verb, strings.Join(list, ", "), bytes.TrimSuffix(rows, []byte(","))))
		verb, rows = "insert into "+s.schema.table(table), rows[:0]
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

func (s *trinoStore) has(ctx context.Context, table string) (bool, error) {
	rows, err := s.Query(ctx, "select 1 from information_schema.tables where table_schema = "+
		warehouse.Literal(strings.ToLower(string(s.schema)))+" and table_name = "+warehouse.Literal(table))
	return len(rows) > 0, err
}

// texts runs a query, and spells its cells.
func (s *trinoStore) texts(ctx context.Context, query string) ([][]string, error) {
	rows, err := s.Query(ctx, query)
	texts := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			texts[i] = append(texts[i], fmt.Sprint(cell))
		}
	}
	return texts, err
}

// read gives a table's rows.
func (s *trinoStore) read(ctx context.Context, table string, columns []ir.TableColumn) ([][]string, error) {
	return s.readBy(ctx, table, "select "+columnList(columns)+" from "+s.schema.table(table))
}

// receiptRows gives the receipts that a table of the schema stands for, if any.
func (s *trinoStore) receiptRows(ctx context.Context, table string) ([][]string, error) {
	if strings.HasSuffix(table, receiptsSuffix) {
		return s.read(ctx, table, link.ReceiptColumns)
	}
	if !strings.HasSuffix(table, pendingQuerySuffix) {
		return nil, nil
	}
	kept, err := s.readBy(ctx, table, "select query from "+s.schema.table(table))
	if len(kept) == 0 {
		return nil, err
	}
	return s.readBy(ctx, table, "select "+columnList(link.ReceiptColumns)+" from ("+kept[0][0]+")")
}

// readBy gives no rows where the table does not exist, or stands for a query on one that has been dropped.
func (s *trinoStore) readBy(ctx context.Context, table, query string) ([][]string, error) {
	rows, err := s.texts(ctx, query)
	if refusal, ok := errors.AsType[*warehouse.StatementError](err); ok {
		if refusal.Name == "TABLE_NOT_FOUND" || refusal.Name == "INVALID_VIEW" && strings.Contains(refusal.Message, "does not exist") {
			return nil, nil
		}
		return nil, fmt.Errorf("%s: %w", s.schema.table(table), err)
	}
	return rows, err
}

func (s *trinoStore) published(ctx context.Context, table string) (map[string]status, error) {
	rows, err := s.read(ctx, table, link.BatchColumns)
	return parseStatuses(rows), err
}

func (s *trinoStore) recall(ctx context.Context, receiptTables []string) ([]part, receipts, error) {
	statements := []string{s.schema.createTable(historyTable, partColumns)}
	for _, table := range receiptTables {
		statements = append(statements, s.schema.createTable(table, link.ReceiptColumns))
	}
	if _, err := s.QueryAll(ctx, statements); err != nil {
		return nil, nil, err
	}
	rows, err := s.read(ctx, historyTable, partColumns)
	if err != nil {
		return nil, nil, err
	}
	parts := make([]part, len(rows))
	for i, row := range rows {
		parts[i] = part{wholeNumber(row[0]), row[1], row[2], wholeNumber(row[3]), wholeNumber(row[4]), row[5]}
	}
	given, err := s.receipts(ctx)
	return parts, given, err
}

func (s *trinoStore) receipts(ctx context.Context) (given receipts, err error) {
	tables, err := s.texts(ctx, "show tables from "+warehouse.Identifier(string(s.schema)))
	if err != nil {
		return nil, err
	}
	for _, listed := range tables {
		table := listed[0]
		rows, err := s.receiptRows(ctx, table)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			at, err := time.Parse(time.RFC3339, row[2])
			if err != nil {
				return nil, fmt.Errorf("%s: %w", s.schema.table(table), err)
			}
			given = append(given, receipt{table, row[0], row[1], at})
		}
	}
	return given, nil
}

func (s *trinoStore) remember(ctx context.Context, parts []part, owed receipts) error {
	for _, receipt := range owed {
		if _, err := s.Query(ctx, s.schema.insertReceipt(receipt)); err != nil {
			return err
		}
	}
	if len(parts) == 0 {
		return nil
	}
	number := func(n int64) []byte { return strconv.AppendInt(nil, n, 10) }
	err := s.send(ctx, "insert into "+s.schema.table(historyTable), historyTable, partColumns, func(add func([][]byte) error) error {
		for _, p := range parts {
			if err := add([][]byte{number(p.Revision), []byte(p.Writer), []byte(p.Feed), number(p.Number), number(p.Count), []byte(p.Text)}); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.refuseRival(ctx, parts)
}

// refuseRival fails if another machine has recorded one of the feeds since this one read them. No lock reaches both.
func (s *trinoStore) refuseRival(ctx context.Context, parts []part) error {
	rivals, err := s.texts(ctx, fmt.Sprintf("select distinct feed from %s where revision >= %d and writer <> %s",
		s.schema.table(historyTable), parts[0].Revision, warehouse.Literal(parts[0].Writer)))
	for _, rival := range rivals {
		for _, p := range parts {
			if p.Feed == rival[0] {
				return fmt.Errorf("another intake has recorded %s at the same time, so this one gives dbt nothing; run it again", p.Feed)
			}
		}
	}
	return err
}
