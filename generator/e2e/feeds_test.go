//go:build unix

package e2e

import (
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// feeds is a project with the example's supplier feed, and a package of other readers that shares its dbt builds.
type feeds struct {
	*dbttest.Project
	t *testing.T
}

func newFeeds(t *testing.T) feeds {
	f := feeds{dbttest.NewProject(t), t}
	f.Copy("ddl", os.DirFS(exampleDir+"/ddl"))
	for _, name := range []string{"supplier_daily.kjb", "normalize_supplier.ktr", "samples/F001.csv"} {
		content, err := os.ReadFile(exampleDir + "/supplier/" + name)
		must(t, err)
		f.Write("supplier/"+name, string(content))
	}
	keyed := k.Transformation(k.CSV("read", k.Here+"stock.csv", "item", "qty:Integer"), k.Reload("write", "stock"), k.Reload("reject", "stock_rejects").After("read"))
	f.Write("other/stock.ktr", strings.Replace(keyed, "</transformation>", "<step_error_handling><error><source_step>read</source_step>"+
		"<target_step>reject</target_step><is_enabled>Y</is_enabled></error></step_error_handling></transformation>", 1))
	sheet := k.Node{Name: "sheet", Type: "ExcelInput", Settings: "<file>" + k.Tag("name", k.Here+"book.xlsx") + "</file>" +
		k.Fields("code", "qty:Integer", "day:Date:dd/MM/yyyy", "paid:Boolean")}.
		With("spreadsheet_type", "POI").With("header", "Y").With("stoponempty", "N").With("sheetrownumfield", "line")
	f.Write("other/book.ktr", k.Transformation(sheet, k.Reload("write", "book")))
	f.Write("other/mapped.ktr", k.Transformation(k.CSV("read", "${NOWHERE}", "Unit price:Number"), k.WriteCSV("export", "/out/prices")))
	f.Write("models/raw_prices.sql", "select '1,234.5' as unit_price")
	f.Write("pentaho_sources.yml", `version: 1
connections: {dwh: {schema: raw, ddl: [ddl/dwh.sql]}, db: {schema: raw_db}}
packages:
  - {name: supplier, path: supplier}
  - name: other
    path: other
    feeds: [{file: stock.ktr, step: read, key: [item]}, {file: mapped.ktr, step: read, model: raw_prices}]
`)
	f.Generate()
	return f
}

func (f feeds) writeWorkbook() {
	book := excelize.NewFile()
	defer book.Close()
	for cell, row := range map[string][]any{
		"A1": {"code", "qty", "day", "paid"},
		"A2": {"it's \"a\",\né", 2.5, time.Date(2024, 2, 29, 13, 30, 0, 0, time.UTC), true},
		"A4": {7, "12", "31/01/2024", "no"},
	} {
		must(f.t, book.SetSheetRow("Sheet1", cell, &row))
	}
	must(f.t, book.SaveAs(f.Path("other/book.xlsx")))
}

func (f feeds) deliver(content string) {
	f.Write("supplier/landing/F001.csv", content)
	f.Write("supplier/landing/supplier.ready", "")
}

func (f feeds) intake(fragment string, args ...string) {
	f.t.Helper()
	if out := f.Generator(append([]string{"intake"}, args...)...); out.ExitCode != 0 || !strings.Contains(out.Text, fragment) {
		f.t.Fatalf("want %q, got exit code %d and:\n%s", fragment, out.ExitCode, out.Text)
	}
}

// want holds the rows of queries, in which gold. and silver. name the layers, against the wanted ones.
func (f feeds) want(rows map[string][]string) {
	f.t.Helper()
	layers := strings.NewReplacer("gold.", f.Schema+"_gold.", "silver.", f.Schema+"_silver_pentaho.pentaho__")
	var queries, statements []string
	for query := range rows {
		queries, statements = append(queries, query), append(statements, layers.Replace(query))
	}
	for i, result := range f.Exec(statements...) {
		if got := result.Lines(); !slices.Equal(got, rows[queries[i]]) {
			f.t.Errorf("%s: got %q, want %q", queries[i], got, rows[queries[i]])
		}
	}
}

// killWhileArchiving stops an intake between the commit and the move. A pipe in the archive holds it there, as it reads
// that to compare digests.
func (f feeds) killWhileArchiving() {
	pipe := f.Path("supplier/archive/F001.csv")
	must(f.t, os.MkdirAll(f.Path("supplier/archive"), 0o755))
	must(f.t, syscall.Mkfifo(pipe, 0o600))
	running := f.StartGenerator("intake", "--package", "supplier")
	ended, opened := make(chan error, 1), make(chan *os.File, 1)
	go func() { ended <- running.Wait() }()
	go func() {
		writer, _ := os.OpenFile(pipe, os.O_WRONLY, 0)
		opened <- writer
	}()
	select {
	case err := <-ended:
		f.t.Fatalf("intake ended before the archive: %v", err)
	case writer := <-opened:
		must(f.t, running.Process.Kill())
		<-ended
		must(f.t, writer.Close())
	}
	must(f.t, os.Remove(pipe))
}

func TestDeliveredFeed(t *testing.T) {
	f := newFeeds(t)
	delivery := f.Read("supplier/samples/F001.csv")
	loadedOnce := map[string][]string{
		"select description, currency, sum(amount_minor) over () from gold.invoice_lines order by line_no": {"Gasket, large | USD | 2000", "Clamp | USD | 2000"},
		"select source_file, row_ordinal, reason from gold.invoice_rejects":                                {"F001.csv | 3 | invalid amount"},
		"select * from gold.stock": {"P01 | 5"},
	}
	f.deliver(delivery)
	f.Write("other/stock.csv", "item,qty\nP01,5\nP01,5\nP02,bad\n")
	f.writeWorkbook()
	f.intake("3 rows from F001.csv")
	f.MustDbt("build")
	f.want(loadedOnce)
	f.want(map[string][]string{
		"select * from silver.supplier__normalize__file_2b70__counts":                          {"3 | 2 | 0 | 1 | 0"},
		"select * from silver.other__stock__read__counts":                                      {"3 | 1 | 1 | 1 | 0"},
		"select file_row, outcome, reason from silver.other__stock__read__outcomes order by 1": {"1 | applied | null", "2 | duplicate | null", "3 | rejected | read: qty"},
		"select * from gold.prices_csv":                                                        {"1234.5"},
		// As ExcelInput.fillRow converts each type of cell.
		"select * from gold.book order by line": {"it's \"a\",\né | 3 | 2024-02-29 13:30:00 | Y | 2", "7.0 | 12 | 2024-01-31 | N | 4"},
	})

	// The supplier's batch is still landed for the second build, and the stock has two quantities for one item.
	f.Write("other/stock.csv", "item,qty\nP01,6\nP01,7\n")
	f.intake("2 rows from stock.csv", "--package", "other")
	build := f.Build("--select", "+gold__stock", "gold__invoice_lines", "gold__invoice_rejects")
	if build.Status("pentaho__other__stock__read__key__test") != "fail" || build.Status("gold__stock") != "skipped" || build.Status("gold__invoice_lines") != "success" {
		t.Errorf("want the conflict to stop the stock alone:\n%s", build.Text)
	}

	f.killWhileArchiving()
	f.intake("archived", "--package", "supplier")
	f.deliver(delivery)
	f.intake("replay", "--package", "supplier")
	landing, _ := os.ReadDir(f.Path("supplier/landing"))
	if archive, _ := os.ReadDir(f.Path("supplier/archive")); len(landing) > 0 || len(archive) != 1 || f.Read("supplier/archive/F001.csv") != delivery {
		t.Errorf("the landing folder holds %v, and the archive %v", landing, archive)
	}

	// The third build follows the replay, and finds that a landed row of the stock has gone astray.
	f.Write("other/stock.csv", "item,qty\nP01,6\nP03,1\n")
	f.intake("2 rows from stock.csv", "--package", "other")
	f.loseLastStockRow()
	build = f.Build("--select", "+gold__stock", "tag:pentaho_supplier")
	if build.Status("pentaho__other__stock__read__accounting__test") != "fail" || build.Status("gold__invoice_lines") != "success" {
		t.Errorf("want the row accounting to stop the stock alone:\n%s", build.Text)
	}
	f.want(loadedOnce)
}

func (f feeds) loseLastStockRow() {
	if dbttest.OnTrino() {
		f.Exec("delete from " + f.Schema + "_pentaho_intake.other__stock__read where item = 'P03'")
		return
	}
	const landed = "pentaho_intake/test/landed/other__stock__read.csv"
	kept, _, _ := strings.Cut(f.Read(landed), "P03")
	f.Write(landed, kept)
}
