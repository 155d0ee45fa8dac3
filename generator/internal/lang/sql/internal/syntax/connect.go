package syntax

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Setting is one thing that the SQL of a new session sets. Its name is in lower case, and empty for any other statement.
type Setting struct {
	Name string
	// Values are its names, numbers and texts, without their quotes. Plain is unset where more than commas part them.
	Values []string
	Plain  bool
}

// ParseSettings reads the statements that a connection runs when it opens.
func ParseSettings(script string, dialect ir.Dialect) []Setting {
	p := newParser(ir.PlainText(script), dialect, false)
	var settings []Setting
	for p.peek().kind != end {
		if p.atStatementEnd() {
			p.take()
			continue
		}
		if p.attempt(func() { settings = append(settings, p.settings()...) }) != nil {
			return append(settings, Setting{})
		}
	}
	return settings
}

func (p *parser) settings() (settings []Setting) {
	switch {
	case p.accept("use"):
		return []Setting{p.settingNamed("use")}
	case p.accept("select", "1"), p.accept("commit"):
		p.accept("from", "dual")
		return nil
	case p.accept("select"):
		p.accept("pg_catalog", ".")
		p.expect("set_config")
		p.expect("(")
		setting := Setting{Name: strings.ToLower(p.take().text), Plain: true}
		p.expect(",")
		for value := range strings.SplitSeq(p.take().text, ",") {
			setting.Values = append(setting.Values, strings.Trim(value, ` "`))
		}
		if !p.accept(",", "false", ")") {
			p.unexpected("false")
		}
		return []Setting{setting}
	case p.accept("alter", "session", "set"):
		for !p.atStatementEnd() {
			name := p.take().key
			p.expect("=")
			settings = append(settings, Setting{Name: name, Values: []string{p.take().text}, Plain: true})
		}
		return settings
	case p.accept("alter", "session"):
		return []Setting{p.settingNamed(p.take().key + " " + p.take().key)}
	case p.accept("pragma"):
		return []Setting{p.settingNamed(p.take().key)}
	}
	p.expect("set")
	for more := true; more; more = p.accept(",") {
		p.acceptAll("@", "session", "local", "global", ".")
		name := p.take().key
		if name == "time" && p.accept("zone") {
			name = "timezone"
		}
		p.acceptAny("=", ":=", "to")
		settings = append(settings, p.settingNamed(name))
	}
	return settings
}

// settingNamed reads a setting's values. In MySQL a comma outside brackets starts the next setting.
func (p *parser) settingNamed(name string) Setting {
	setting := Setting{Name: name, Plain: true}
	for depth := 0; !p.atScriptBreak() && (depth > 0 || !p.in(ir.MySQL) || !p.sees(",")) && !(p.in(ir.SQLServer) && p.sees("with")); {
		switch t := p.take(); {
		case t.kind == word && name == "use":
			setting.Values = append(setting.Values, t.text)
		case t.kind == word, t.kind == number:
			setting.Values = append(setting.Values, strings.ToLower(t.text))
		case t.kind == text, t.kind == quotedWord:
			setting.Values = append(setting.Values, t.text)
		case t.key == "(":
			depth, setting.Plain = depth+1, false
		case t.key == ")":
			depth--
		case t.key != ",":
			setting.Plain = false
		}
	}
	return setting
}
