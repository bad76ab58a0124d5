package foreign

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"werkbaum/internal/plain"
)

// Options settle what a file leaves open.
type Options struct {
	Encoding string        // as a web page would name it; by default UTF-8
	Dates    DateOrder     // for dates such as 03/04/2027
	Columns  map[int]Field // of a table, from 0; the others go by their headings
	Sheet    string        // of a workbook; by default the first that has tasks
	Mentions bool          // "@name" at the end of a label is a person, and not text
}

// Source is a file to read.
type Source struct {
	Data []byte
	Options
}

// Encodings are those that the window offers. Options.Encoding takes more.
var Encodings = []string{
	"UTF-8", "Windows-1252", "Windows-1250", "Windows-1251", "ISO-8859-15", "Macintosh",
	"Shift_JIS", "EUC-JP", "GB18030", "Big5", "EUC-KR", "UTF-16LE",
}

// Text decodes the file, and ends its lines with LF.
func (s Source) Text() (string, error) {
	var input io.Reader = bytes.NewReader(s.Data)
	name, converted := cmp.Or(s.Encoding, "UTF-8"), false
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", fmt.Errorf("unknown encoding %q: use one such as %s", name, strings.Join(Encodings[:4], ", "))
	}
	if canonical, _ := htmlindex.Name(encoding); canonical != "utf-8" {
		input, converted = encoding.NewDecoder().Reader(input), true
	}
	text, err := plain.Decode(input)
	if bad, ok := errors.AsType[*plain.EncodingError](err); ok {
		return "", &Problem{Line: bad.Line, Cause: BadBytes, Subject: name}
	} else if nul, ok := errors.AsType[*plain.NULError](err); ok {
		return "", &Problem{Line: nul.Line, Cause: BadBytes, Subject: name}
	} else if at := strings.IndexRune(text, utf8.RuneError); converted && at >= 0 {
		return "", &Problem{Line: plain.CountLines(text[:at+1]), Cause: BadBytes, Subject: name}
	}
	return plain.WithLF(text), err
}

// Lines decodes a file of a format that goes by lines.
func (s Source) Lines() ([]string, error) {
	text, err := s.Text()
	if err = cmp.Or(err, plain.CheckLimits(text)); err != nil {
		return nil, err
	}
	return strings.Split(text, "\n"), nil
}

// Indentation splits a line into the width of its leading space, with tab
// stops four apart, and the rest.
func Indentation(line string) (width int, rest string) {
	for at, r := range line {
		switch r {
		case '\t':
			width += 4 - width%4
		case ' ', '\u00a0', '\u2003':
			width++
		case '\u3000':
			width += 2
		default:
			return width, line[at:]
		}
	}
	return width, ""
}

// CutFrontMatter splits off the lines between a "---" at the top and the next.
func CutFrontMatter(lines []string) (matter []string, next int) {
	if fence := strings.TrimSpace(lines[0]); fence == "---" || fence == "+++" {
		for i, line := range lines[1:] {
			if line = strings.TrimRight(line, " \t"); line == fence || line == "..." {
				return lines[1 : i+1], i + 2
			} else if i == 0 && !strings.ContainsAny(line, ":=") {
				break // a rule above ordinary text
			}
		}
	}
	return nil, 0
}

// Split yields the trimmed, non-empty parts between any of the separators.
func Split(text, separators string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if part = strings.TrimSpace(part); part != "" && !yield(part) {
				return
			}
		}
	}
}
