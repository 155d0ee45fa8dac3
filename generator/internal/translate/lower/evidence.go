package lower

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// savesTypes lists the steps in which Spoon's Get fields saves the type of each incoming field.
var savesTypes = []string{"TextFileOutput", "TextFileOutputLegacy", "ExcelOutput", "TypeExitExcelWriterStep", "XMLOutput", "ConcatFields"}

// recordInputs notes what a step's hops and saved fields show of the types that arrive.
func (s *step) recordInputs(arriving []*hop) {
	recorder := s.described.Values.Evidence()
	for _, h := range arriving {
		if slices.Contains(savesTypes, s.node.Type) {
			for _, saved := range s.node.Element.All("fields/field") {
				if i := h.rows.Index(saved.Value("name")); i >= 0 {
					recorder.Is(evidence.Likely, evidence.OfKind(ir.Kind(saved.Value("type"))), h.rows.Fields[i].Column)
				}
			}
		}
		first := arriving[0].rows
		if h == arriving[0] {
			continue
		}
		if len(first.Fields) == len(h.rows.Fields) {
			recorder.Counts()
			recorder.Matters(ir.AsExprs(slices.Concat(first.Columns(), h.rows.Columns()))...)
		}
		for _, field := range h.rows.Fields {
			if i := first.Index(field.Name); i >= 0 {
				recorder.Alike(evidence.Hint, first.Fields[i].Column, field.Column)
			}
		}
	}
}
