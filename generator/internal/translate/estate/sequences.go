package estate

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
)

// sequenceUsesOf reads what all steps do to sequences. A statement can then tell whether a later step needs the sequence that it makes.
func sequenceUsesOf(packages []*Package) sql.SequenceUses {
	uses := sql.SequenceUses{}
	for _, pkg := range packages {
		for _, file := range pkg.Files.Files {
			for _, node := range file.Nodes {
				element := node.Element
				expanded := func(path string) string {
					text := element.Value(path)
					if strings.Contains(text, "${") && (path != "sql" || sql.NamesSequence(text)) {
						return pkg.VariablesOf(file).Template(text).String()
					}
					return text
				}
				switch {
				case element.Flag("use_database"):
					uses.AddDraw(expanded("seqname"))
				case element.Value("fields/return/creation_method") == "sequence":
					uses.AddDraw(expanded("sequence"))
				case strings.EqualFold(element.Value("sqlfromfile"), "T"):
					script, _ := pkg.Files.BytesAt(lower.InPackage(pkg.Settings, expanded("sqlfilename")))
					uses.AddSQL(string(script))
				default:
					uses.AddSQL(expanded("sql"))
				}
			}
		}
	}
	return uses
}
