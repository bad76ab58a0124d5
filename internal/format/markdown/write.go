package markdown

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// Write writes a plan as a list of tasks, with its roots as headings where they can be.
func Write(w io.Writer, p *plan.Plan) error {
	out := foreign.NewWriter(w)
	headed := !slices.ContainsFunc(p.Tree.Roots, func(root int) bool {
		node := &p.Tree.Nodes[root]
		return len(node.Children) == 0 || node.Status.Finished() // a heading has no box
	})
	for i := range p.Tree.Nodes {
		node := &p.Tree.Nodes[i]
		depth := node.Depth
		if headed {
			depth--
		}
		indentation := strings.Repeat("  ", depth+1)
		switch {
		case depth >= 0:
			out.Put(indentation[2:], "- ", box(node.Status), label(node), "\n")
		case i == 0:
			out.Put("# ", label(node), "\n")
		default:
			out.Put("\n# ", label(node), "\n")
		}
		for paragraph := range strings.SplitSeq(node.Description, "\n\n") {
			if lines := strings.Split(paragraph, "\n"); paragraph != "" {
				for i := range lines {
					lines[i] = indentation + escape(lines[i])
				}
				out.Put("\n", strings.Join(lines, "  \n"), "\n")
			}
		}
		if depth < 0 || node.Description != "" {
			out.Put("\n")
		}
	}
	return out.Flush()
}

func box(status notation.Status) string {
	switch {
	case status.Finished():
		return "[x] "
	case status == notation.StatusNone, status == notation.StatusDiscarded:
		return ""
	}
	return "[ ] "
}

func label(node *notation.Node) string {
	text := Inline(node.Label, node.URL)
	if node.Status == notation.StatusDiscarded {
		text = "~~" + strings.ReplaceAll(text, `\~`, "&#126;") + "~~"
	}
	return text
}

// Inline writes a line as text, and as a link unless the address is empty.
func Inline(line, address string) string {
	if address == "" {
		return escape(line)
	}
	return "[" + escape(line) + "](" + EscapeSigns(address, `\()<>&[]~`) + ")"
}

// escape writes a line so that nothing in it is a mark.
func escape(line string) string {
	signs := "\\*_`[]<~#{$"
	if foreign.Unescape(line) != line {
		signs += "&"
	}
	line = EscapeSigns(strings.TrimSpace(line), signs)
	first, size := utf8.DecodeRuneInString(line)
	marker, _ := foreign.CutMarker(line + " ")
	status, _ := foreign.CutBox(line)
	switch digits := len(line) - len(strings.TrimLeft(line, "0123456789")); {
	case strings.ContainsRune("-+=>|(:", first):
		return `\` + line
	case strings.HasSuffix(marker, ".") || strings.HasSuffix(marker, ")"):
		return line[:len(marker)-1] + `\` + line[len(marker)-1:]
	case digits > 0 && (strings.HasPrefix(line[digits:], ". ") || strings.HasPrefix(line[digits:], ") ")):
		return line[:digits] + `\` + line[digits:]
	case foreign.IsCertain(marker) || status != notation.StatusNone:
		return "&#" + strconv.Itoa(int(first)) + ";" + line[size:]
	}
	return line
}

// EscapeSigns puts a backslash before each of some signs.
func EscapeSigns(text, signs string) string {
	var written strings.Builder
	for _, r := range text {
		if strings.ContainsRune(signs, r) {
			written.WriteByte('\\')
		}
		written.WriteRune(r)
	}
	return written.String()
}
