package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var effectsByType = map[string]ir.Effect{
	"InsertUpdate": ir.Upsert, "SynchronizeAfterMerge": ir.Upsert, "Update": ir.Update, "Delete": ir.Delete,
	"DimensionLookup": ir.Dimension, "CombinationLookup": ir.Dimension, "TRUNCATE_TABLES": ir.Replace,
}

// Script gives the statements that a step runs. They may hold secrets.
func (t *Trace) Script() string { return t.script }

// Intent says what a step means to do to a table, even where it is a gap. It is empty where nothing tells.
func (t *Trace) Intent(table ir.TableName) ir.Effect {
	settings, kind := t.Node.Element, t.Node.Type
	action := strings.ToLower(settings.Value("load_action"))
	scripted := sql.ParseScript(ir.PlainText(t.script), t.dialect).Effect(table.Name)
	switch export := t.Declared.Files.Writes; {
	case !slices.ContainsFunc(t.Declared.Writes, func(name ir.TableName) bool { return strings.EqualFold(name.Name, table.Name) }):
		return ""
	case export != nil && export.Appends:
		return ir.Append
	case export != nil:
		return ir.Replace
	case scripted != "":
		return scripted
	case effectsByType[kind] != "":
		return effectsByType[kind]
	case settings.Flag("truncate"), action == "truncate", action == "replace":
		return ir.Replace
	case kind == "MySQLBulkLoader" && settings.Flag("replace"):
		return ir.Upsert
	case kind == "TableOutput", strings.HasSuffix(kind, "BulkLoader") && (action == "" || action == "insert" || action == "append"):
		return ir.Append
	}
	for _, version := range t.Writes {
		if strings.EqualFold(version.Table.Name.Name, table.Name) {
			return version.Write.Effect
		}
	}
	return ""
}
