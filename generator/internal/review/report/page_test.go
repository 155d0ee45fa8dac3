package report_test

import (
	"context"
	"flag"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	rt "github.com/ekos-gen/ekos-gen/generator/internal/testing/reviewtest"
)

const example = "../../../../dbt_project_example"

var (
	update  = flag.Bool("update", false, "rewrite docs/report.png")
	project = flag.String("project", example, "the project whose page BenchmarkPage opens")
)

// tab is a report's page in headless Chromium.
type tab struct {
	testing.TB
	ctx     context.Context
	address string
}

func open(t testing.TB, dir string) tab {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser, which -short leaves out")
	}
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal("This test needs chromium on PATH. Install it, or leave the test out with -short.")
	}
	file := filepath.Join(t.TempDir(), "report.html")
	rt.Files{"report.html": text(t, reportOn(t, dir, "").HTML)}.Write(t, filepath.Dir(file))
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	page := tab{t, ctx, (&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()}
	page.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(page.address))
	return page
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.Fatal(err)
	}
}

func (p tab) evaluate(script string) string {
	p.Helper()
	return rt.Must(chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+script+")")))(p)
}

// click follows the link to an id with the mouse.
func (p tab) click(within, id string) {
	p.Helper()
	href := p.evaluate(fmt.Sprintf("href(%q)", id))
	p.do(chromedp.Click(chromedp.CSS(fmt.Sprintf(`%s a[href=%q] > :is(rect, span), %[1]s a[href=%[2]q]:not(:has(*))`, within, href))))
}

// shows waits until an element has some texts.
func (p tab) shows(selector string, texts ...string) {
	p.Helper()
	content := fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join("\n")`, selector)
	for _, want := range texts {
		if _, err := chromedp.Run(p.ctx, chromedp.Poll[bool](fmt.Sprintf("%s.includes(%q)", content, want), chromedp.WithPollingTimeout(20*time.Second))); err != nil {
			p.Fatalf("%s does not show %q (%v), but:\n%s", selector, want, err, p.evaluate(content))
		}
	}
}

// visitAll shows every view. A fault in one is an error of the evaluation.
const visitAll = `["", "tables:", "tables:exact", "rewrites:", "questions:", "scheduler:", "search:e",
	...tables.keys(), ...readers.keys(), ...files.keys(), ...steps.keys()].map((id) => {
	const start = performance.now();
	show(id);
	main.offsetHeight;
	window.foreign = window.foreign || main.querySelector("img, script, b");
	return performance.now() - start;
})`

func TestPageTakesAReviewerFromATableToItsSQL(t *testing.T) {
	dbttest.PackOnPath(t)
	p := open(t, example)
	p.shows("main", "5 of 6", `Where have the tables of the connection "crm" landed?`)

	p.click("main", "table:dwh.fact_orders")
	p.shows("svg", "shop.orders", "dwh.dim_customer", "shop.customers")

	p.click("#files", "file:shop/fact_orders.ktr")
	p.shows("svg", "not void")
	drawn := p.evaluate(`["x", "y"].map((axis) => document.querySelector(".node.rewritten[href$='void'] rect").getAttribute(axis))`)
	saved := string(rt.Must(os.ReadFile(example + "/etl/fact_orders.ktr"))(t))
	_, step, _ := strings.Cut(saved, "<name>not void</name>")
	step, _, _ = strings.Cut(step, "</step>")
	if x, y, _ := strings.Cut(drawn, ","); !strings.Contains(step, k.Tag("xloc", x)) || !strings.Contains(step, k.Tag("yloc", y)) {
		t.Errorf("the step is drawn at %s, which is not where Spoon has it", drawn)
	}

	p.click("svg", "step:shop/fact_orders.ktr#not void")
	p.shows(".settings", "leftvalue: status, function: <>")
	p.shows("mark", "status is distinct from 'void'")
	if marked := p.evaluate(`document.querySelector("mark").textContent`); strings.Contains(marked, "ref(") {
		t.Errorf("another step's SQL is marked too:\n%s", marked)
	}
	if *update {
		picture := rt.Must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot()))(t)
		rt.Files{"report.png": string(picture)}.Write(t, example+"/../docs")
	}

	p.click("#nav", "rewrites:")
	p.shows(".card", "K101", "nulls compare as values", "not void")
	p.click("#nav", "questions:")
	p.shows(".card", "1 table and 1 step wait for this")
	p.click("#nav", "scheduler:")
	p.shows(".card", "dbt build --select tag:pentaho_shop__nightly")
	p.do(chromedp.SendKeys(chromedp.CSS("#search"), "closedon"))
	p.shows("main", "1 result for “closedon”", "open leads")

	p.evaluate(visitAll)
	if requests := p.evaluate(`performance.getEntriesByType("resource").length`); requests != "0" {
		t.Errorf("the page made %s requests", requests)
	}
}

func TestPageCountsExportedFilesApart(t *testing.T) {
	p := open(t, rt.Project(t, exporting()))
	p.shows(".card", "1 of 2 target tables build", "1 of 3 exported files build")
	p.click("#nav", "tables:")
	p.shows("main h2", "Exported files")
	p.evaluate(visitAll)
}

func TestPageKeepsTextAsText(t *testing.T) {
	const markup = `</script><!--<b>$DATA</b><img src="data:," onerror="window.foreign=1"> 100% a+b&c`
	p := open(t, rt.Project(t, rt.Files{
		"etl/a#b.ktr": strings.Replace(k.Transformation(
			k.Input("read", "select id, '"+markup+"' as note from orders").With("description", markup), k.Reload("write", "a"),
			k.Node{Name: markup, Type: markup, Settings: k.Tag("script", markup)}, k.Reload("copy", "<b>"),
		), "<order>", "<notepads><notepad>"+k.Tag("note", markup)+"</notepad></notepads><order>", 1),
		"etl/broken.ktr": "<transformation><b>",
	}))
	p.evaluate(visitAll)
	p.click("#files", "file:p/a#b.ktr")
	p.shows(".notepad", markup)
	p.click("svg", "step:p/a#b.ktr#"+markup)
	p.shows("#step h3", markup)
	p.shows(".settings", markup)
	if foreign := p.evaluate("Boolean(window.foreign)"); foreign != "false" {
		t.Error("a file's text became an element")
	}
}

// BenchmarkPage opens a page, and shows each of its views once.
func BenchmarkPage(b *testing.B) {
	dbttest.PackOnPath(b)
	p := open(b, *project)
	var opened, times string
	for b.Loop() {
		p.do(chromedp.Reload())
		opened = p.evaluate(`performance.getEntriesByType("navigation")[0].domComplete`)
		times = p.evaluate(`((all) => [all.length, all[all.length >> 1], all.at(-1)].join(" "))(` + visitAll + `.sort((a, b) => a - b))`)
	}
	var open, views, median, slowest float64
	rt.Must(fmt.Sscan(opened+" "+times, &open, &views, &median, &slowest))(b)
	for unit, value := range map[string]float64{"ms/open": open, "views": views, "ms/median-view": median, "ms/slowest-view": slowest} {
		b.ReportMetric(value, unit)
	}
}
