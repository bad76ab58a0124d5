package plain

import (
	"regexp"
	"strings"
	"unicode"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// WithLF turns every line end into LF.
func WithLF(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return lineEnds.Replace(text)
}

// Shorten keeps the first characters of a text, and ends it in "…" if there were more.
func Shorten(text string, most int) string {
	count := 0
	for at := range text {
		if count++; count > most {
			return text[:at] + "…"
		}
	}
	return text
}

// OneLine joins the words of a text by single spaces. Control characters count
// as spaces, so that the result cannot break a row or steer a terminal.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Printable replaces control characters, so that a plan's text cannot steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

var listItem = regexp.MustCompile(`^([-*+•]|\d+[.)]) `)

// Reflow joins the lines of each paragraph, which were broken for an editor's
// width. The items of a list keep their own lines.
func Reflow(text string) string {
	var flowing strings.Builder
	previous := ""
	for i, line := range strings.Split(text, "\n") {
		switch {
		case i == 0:
		case line == "" || previous == "" || listItem.MatchString(line):
			flowing.WriteByte('\n')
		default:
			flowing.WriteByte(' ')
		}
		flowing.WriteString(line)
		previous = line
	}
	return flowing.String()
}
