package intake

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// folderStore lands CSV files, which DuckDB reads in place. Receipts are in the database, so that one commits with its load.
type folderStore struct {
	target *warehouse.Target
	folder string
	schema schemaName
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

func (s *folderStore) has(_ context.Context, table string) (bool, error) {
	_, err := os.Stat(filepath.Join(s.folder, table+".csv"))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return true, err
}

func (s *folderStore) published(_ context.Context, table string) (map[string]status, error) {
	text, err := os.ReadFile(filepath.Join(s.folder, table+".csv"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", table, err)
	}
	return parseStatuses(rows[min(1, len(rows)):]), nil
}

// recall takes the rows in files, which DuckDB writes far quicker than dbt would pass them on.
func (s *folderStore) recall(ctx context.Context, receiptTables []string) (parts []part, given receipts, err error) {
	dir, err := os.MkdirTemp("", "ekos-gen-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	partsFile, receiptsFile := filepath.Join(dir, "parts.json"), filepath.Join(dir, "receipts.json")
	copyTo := func(file, query string) string {
		return "copy (" + query + ") to " + warehouse.Literal(file) + " (format json, array true)"
	}
	statements := []string{s.schema.create(), s.schema.createTable(historyTable, partColumns)}
	for _, table := range receiptTables {
		statements = append(statements, s.schema.createTable(table, link.ReceiptColumns))
	}
	results, err := s.target.QueryAll(ctx, append(statements, copyTo(partsFile, "select * from "+s.schema.table(historyTable)),
		"select table_name from information_schema.tables where table_catalog = current_database() and lower(table_schema) = lower("+
			warehouse.Literal(string(s.schema))+") and ends_with(table_name, '"+receiptsSuffix+"')"))
	if err != nil {
		return nil, nil, err
	}
	var selects []string
	for _, row := range results[len(results)-1] {
		table := fmt.Sprint(row[0])
		selects = append(selects, "select "+warehouse.Literal(table)+` as "table", batch, target, committed_at from `+s.schema.table(table))
	}
	if err := readJSON(partsFile, &parts); err != nil || len(selects) == 0 {
		return parts, nil, err
	}
	if _, err = s.target.QueryAll(ctx, []string{copyTo(receiptsFile, strings.Join(selects, " union all "))}); err == nil {
		err = readJSON(receiptsFile, &given)
	}
	return parts, given, err
}

func readJSON(file string, into any) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// remember meets no rival: DuckDB admits one process at a time, and the lock on the folder one intake.
func (s *folderStore) remember(ctx context.Context, parts []part, owed receipts) error {
	dir, err := os.MkdirTemp("", "ekos-gen-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var statements []string
	for _, receipt := range owed {
		statements = append(statements, s.schema.insertReceipt(receipt))
	}
	if len(parts) > 0 {
		file := filepath.Join(dir, "parts.json")
		text, _ := json.Marshal(parts) // They hold texts and numbers alone.
		if err := os.WriteFile(file, text, 0o600); err != nil {
			return err
		}
		var types []string
		for _, column := range partColumns {
			types = append(types, fmt.Sprintf("%s: '%s'", column.Name, column.Type))
		}
		statements = append(statements, fmt.Sprintf("insert into %s by name select * from read_json(%s, format='array', columns={%s})",
			s.schema.table(historyTable), warehouse.Literal(file), strings.Join(types, ", ")))
	}
	_, err = s.target.QueryAll(ctx, statements)
	return err
}
