package kettle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// tree is the files of a package, by path.
type tree map[string]string

func (files tree) write(t testing.TB) string {
	t.Helper()
	disk := fstest.MapFS{}
	for name, text := range files {
		disk[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, disk); err != nil {
		t.Fatal(err)
	}
	return dir
}

func (files tree) read(t testing.TB) *Package {
	t.Helper()
	return mustRead(t, files.write(t))
}

func mustRead(t testing.TB, path string) *Package {
	t.Helper()
	p, err := ReadPackage(path)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// readOne reads a file that must be readable.
func readOne(t *testing.T, text string) *File {
	t.Helper()
	file := tree{"a.ktr": text}.read(t).Files[0]
	if file.Unreadable != nil {
		t.Fatal(file.Unreadable.Problem)
	}
	return file
}

func ktr(body string) string { return "<transformation><info/>" + body + "</transformation>" }

func kjb(body string) string { return "<job>" + body + "<entries/></job>" }

func ktrIn(folder, name string) string {
	return fmt.Sprintf("<transformation><info><name>%s</name><directory>%s</directory></info></transformation>", name, folder)
}

func kjbIn(folder, name string) string {
	return kjb(fmt.Sprintf("<name>%s</name><directory>%s</directory>", name, folder))
}

func export(transformations, jobs string) string {
	return "<repository><transformations>" + transformations + "</transformations><jobs>" + jobs + "</jobs></repository>"
}

func ids(p *Package) []string {
	var list []string
	for _, file := range p.Files {
		list = append(list, file.ID+" "+string(file.Kind))
	}
	return list
}

func dump(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func equalLists[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestFindsKettleFiles(t *testing.T) {
	p := tree{
		"b.KTR": ktr(""), "año /a.Kjb": kjb(""), "named.xml": ktr(""), "misnamed.ktr": kjb(""),
		"all.xml":   export(ktrIn("/sales", "load"), kjbIn("/", "daily")),
		"pom.xml":   "<project><broken></project>",
		"batch.xml": `<job id="x"><entries/></job>`, "vacancy.xml": "<job><title/></job>", "empty.xml": "",
		".git/c.ktr": ktr(""), ".kettle/d.ktr": ktr(""), "._b.ktr": "\x00\x05", "b.ktr.bak": ktr(""),
	}.read(t)
	equalLists(t, ids(p), "all.xml#/daily.kjb job", "all.xml#/sales/load.ktr transformation", "año /a.Kjb job",
		"b.KTR transformation", "misnamed.ktr job", "named.xml transformation")
	equal(t, p.Files[1].Path, "all.xml")
	equal(t, p.Problems.Error(), "")
}

func TestReadsOneFile(t *testing.T) {
	dir := tree{"a.ktr": ktr(""), "b.ktr": ktr(""), "all.export": export("", kjbIn("/", "j")), "notes.txt": "hello"}.write(t)
	p := mustRead(t, filepath.Join(dir, "a.ktr"))
	equalLists(t, ids(p), "a.ktr transformation")
	equal(t, p.Dir, dir)
	equalLists(t, ids(mustRead(t, filepath.Join(dir, "all.export"))), "all.export#/j.kjb job")
	if _, err := ReadPackage(filepath.Join(dir, "notes.txt")); err == nil || !strings.Contains(err.Error(), "holds no transformation or job") {
		t.Errorf("a text file gave %v", err)
	}
	if _, err := ReadPackage(filepath.Join(dir, "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing path gave %v", err)
	}
}

func TestLinksStayInThePackage(t *testing.T) {
	dir := tree{"in/a.ktr": ktr(""), "out/b.ktr": ktr("")}.write(t)
	for link, target := range map[string]string{"b.ktr": "../out/b.ktr", "folder": "../out", "loop": ".", "same.ktr": "a.ktr"} {
		if err := os.Symlink(target, filepath.Join(dir, "in", link)); err != nil {
			t.Skip(err)
		}
	}
	p := mustRead(t, filepath.Join(dir, "in"))
	equalLists(t, ids(p), "a.ktr transformation", "b.ktr transformation", "same.ktr transformation")
	equal(t, p.Files[1].Unreadable.Opaque, true)
	equal(t, len(p.Problems), 1)
}

func TestLaterMemberOfAnExportReplacesItsNamesake(t *testing.T) {
	p := tree{"all.xml": export(ktrIn("/", "a")+"\n"+ktrIn("/", "a"), "")}.read(t)
	equal(t, len(p.Files), 1)
	equal(t, p.Problems.Error(), `all.xml:1: the transformation "a" is replaced by the one on line 2`)
}

func TestPackageProperties(t *testing.T) {
	p := tree{
		".kettle/kettle.properties": "A=1\nB=1\nC=1", "prod/kettle.properties": "A=1\nB=2", "other.properties": "D=1",
	}.read(t)
	merged, conflicts := MergeProperties(p.PropertyFiles)
	equal(t, dump(t, merged), `{"A":"1","C":"1"}`)
	equal(t, conflicts.Error(), "prod/kettle.properties: what .kettle/kettle.properties sets otherwise stays unset: B")
}

func TestReadProperties(t *testing.T) {
	dir := tree{
		"latin": "# note\r\nA = ${A}/x\r\nB:caf\xe9 \\u20ac\\\r\n  more\r\nEMPTY=\r\nDB_PASS=s\r\nURL=ftp://u:s@h/\r\n",
		"bom":   "\xef\xbb\xbfA=café",
		"bad":   "A=1\nPASSWORD=hunter\\uZZ",
	}.write(t)
	for name, want := range map[string]map[string]string{"latin": {"A": "${A}/x", "B": "café €more", "EMPTY": ""}, "bom": {"A": "café"}} {
		if got, err := ReadProperties(filepath.Join(dir, name)); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	if _, err := ReadProperties(filepath.Join(dir, "bad")); err == nil || !strings.Contains(err.Error(), "bad:2: ") || strings.Contains(err.Error(), "hunter") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkReadPackage(b *testing.B) {
	text := ktr(strings.Repeat("\n  <step>\n    <name>read</name>\n    <sql>select id from orders</sql>\n    <limit/>\n  </step>", 300))
	files := tree{}
	for i := range 100 {
		files[fmt.Sprint(i, ".ktr")] = text
	}
	dir := files.write(b)
	b.SetBytes(int64(len(text) * len(files)))
	for b.Loop() {
		mustRead(b, dir)
	}
}

func TestHopFilesGetAMessage(t *testing.T) {
	const message = ": Apache Hop's pipelines and workflows are not read: give the .ktr or .kjb that this one was imported from"
	dir := tree{"a.hpl": "<pipeline/>", "b.HWF": "<workflow/>", "c.ktr": "<pipeline/>"}.write(t)
	p := mustRead(t, dir)
	equal(t, p.Problems.Error(), "a.hpl"+message+"\nb.HWF"+message)
	equal(t, p.Files[0].Unreadable.Problem.Error(), "c.ktr"+message)
	_, err := ReadPackage(filepath.Join(dir, "a.hpl"))
	equal(t, fmt.Sprint(err), filepath.Join(dir, "a.hpl")+message)
}
