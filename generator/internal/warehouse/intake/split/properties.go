package split

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/magiconair/properties"
	"golang.org/x/text/encoding"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// property is a key with its value, and the section of an INI file that has it.
type property struct{ section, key, value string }

// properties reads a file as Property input does. A key that comes twice has its last value, so the file is held in memory.
func (s *Splitter) properties(source *bufio.Reader, charset encoding.Encoding) error {
	if s.Layout.Reader == feed.INI {
		if marked := skipMark(source); marked != nil {
			charset = marked
		}
	}
	content, err := io.ReadAll(io.LimitReader(decoded(source, charset), longestRow+1))
	if err != nil {
		return err
	} else if len(content) > longestRow {
		return refuse(0, "it is larger than %d MB", longestRow>>20)
	}
	read := javaProperties
	if s.Layout.Reader == feed.INI {
		read = s.iniProperties
	}
	all, err := read(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content)))
	if i := slices.IndexFunc(all, func(p property) bool {
		return p.value != "" && (kettle.IsSecretName(p.key) || kettle.HoldsSecret(p.value))
	}); i >= 0 {
		return refuse(0, "its key %s holds a secret, which would land in the warehouse: move that to another file", all[i].key)
	}
	for i := 0; i < len(all) && err == nil && !s.isFull(); i++ {
		for j, field := range s.Layout.Fields {
			s.row.Values[j] = append([]byte{}, all[i].value...)
			if field.Path == feed.PropertyKey {
				s.row.Values[j] = append([]byte{}, all[i].key...)
			}
		}
		s.row.Sheet, s.taken = all[i].section, s.taken+1
		err = s.emit()
	}
	return err
}

// escapePair fits an escaped backslash, or the two escapes of one character, which the library would read one by one.
var escapePair = regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)

func javaProperties(content string) (all []property, err error) {
	content = escapePair.ReplaceAllStringFunc(content, func(pair string) string {
		var high, low rune
		if _, err := fmt.Sscanf(pair, `\u%x\u%x`, &high, &low); err != nil {
			return pair
		}
		return string(utf16.DecodeRune(high, low))
	})
	loaded, err := (&properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}).LoadBytes([]byte(content))
	if err != nil {
		// Only the line is taken, since the message may quote a password.
		line := 0
		_, _ = fmt.Sscanf(err.Error(), "properties: Line %d", &line)
		return nil, refuse(line, `it is no properties file: look for a \u without four hex digits, or a \ at the very end`)
	}
	for _, key := range loaded.Keys() {
		value, _ := loaded.Get(key)
		all = append(all, property{key: key, value: value})
	}
	return all, nil
}

// iniProperties follows ini4j's reader of Windows' files, which knows no escapes, no quotes and no comment after a value.
func (s *Splitter) iniProperties(content string) ([]property, error) {
	sections, section := []string{}, "?"
	bySection, places := map[string][]property{}, map[property]int{}
	enter := func() {
		if _, isKnown := bySection[section]; !isKnown {
			sections, bySection[section] = append(sections, section), nil
		}
	}
	trim := func(text string) string { return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }) }
	for i, line := range strings.Split(content, "\n") {
		line = trim(line)
		switch cut := strings.IndexAny(line, "=:"); {
		case line == "" || line[0] == ';' || line[0] == '#':
		case line[0] == '[' && strings.HasSuffix(line, "]") && trim(line[1:len(line)-1]) != "":
			section = trim(line[1 : len(line)-1])
			enter()
		case line[0] == '[' || cut < 1:
			return nil, refuse(i+1, "it is neither a [section] nor a key with a value")
		case strings.Contains(line[cut:], "${"):
			return nil, refuse(i+1, "its value refers to another with ${, which is not resolved")
		default:
			enter()
			named := property{section: section, key: trim(line[:cut])}
			if _, isKnown := places[named]; !isKnown {
				places[named], bySection[section] = len(bySection[section]), append(bySection[section], named)
			}
			bySection[section][places[named]].value = trim(line[cut+1:])
		}
	}
	if wanted := s.Layout.Section; wanted != "" {
		sections = slices.DeleteFunc(sections, func(name string) bool { return name != wanted })
	}
	if len(sections) == 0 {
		return nil, refuse(0, "it has no section %s", s.Layout.Section)
	}
	var all []property
	for _, name := range sections {
		all = append(all, bySection[name]...)
	}
	return all, nil
}
