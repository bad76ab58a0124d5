// Package plantuml reads PlantUML's work breakdowns and mind maps, and writes the former.
package plantuml

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

var (
	// After the marks of the depth come a colour, an alias, "_" for no box, and a side.
	nodeStart  = foreign.Pattern(`^([*+-]+|#+)(?:\[#[^\]]*\]|\([\pL\pN_]+\)|[_<>])*`)
	stereotype = foreign.Pattern(`\s*<<([^<>]*)>>\s*$`)
	alias      = foreign.Pattern(`^"(.*)"\s+as\s+[\pL\pN_]+$`)
	link       = foreign.Pattern(`\[\[([^\s\]{]+)(?:\{[^}]*\})?\s*([^\]]*)\]\]`)
	creole     = foreign.Pattern(`\*\*(.+?)\*\*|""(.+?)""|__(.+?)__|~~(.+?)~~|--(\S.*?)--|(^|[^:])//(.*?[^:])//|(?m)^=+\s`)
	styling    = foreign.Pattern(`(?i)</?(color|size|back|font|w|u|s|plain)([: ][^<>]*)?>|<[&$:][^<>]+>|<img[: ][^<>]*>`)
	escaped    = foreign.Pattern(`<U\+[0-9A-Fa-f]{4,5}>|~[*/_"\[\]<#=-]`)
	blockStart = foreign.Pattern(`(?i)^(?:(legend)(?:\s+(?:top|bottom|left|right|center))*|(?:(?:left|right|center)\s+)?(title|header|footer|caption))$`)
)

type reader struct {
	*foreign.Outline
	descriptions foreign.Descriptions
}

// Read reads every @startwbs and @startmindmap in a file.
func Read(s foreign.Source) (*foreign.Outline, error) {
	lines, err := s.Lines()
	if err != nil {
		return nil, err
	}
	r := reader{&foreign.Outline{}, foreign.Descriptions{}}
	var open *foreign.Problem
	for i := 0; i < len(lines); i++ {
		indentation, line := foreign.Indentation(strings.TrimRight(lines[i], " \t"))
		opener, closes := multiLine(line)
		length := 0
		if closes != nil {
			if length = slices.IndexFunc(lines[i:], closes); length < 0 {
				return nil, &foreign.Problem{Line: i + 1, Cause: foreign.Unclosed, Subject: opener}
			}
		}
		switch kind := line[:strings.IndexAny(line+" ", " (")]; {
		case kind == "@startwbs", kind == "@startmindmap":
			open = &foreign.Problem{Line: i + 1, Cause: foreign.Unclosed, Subject: kind}
			r.Close(0)
		case strings.HasPrefix(kind, "@start"):
			return nil, &foreign.Problem{Line: i + 1, Cause: foreign.OtherContent, Subject: foreign.Excerpt(kind), WayOut: "@startwbs, @startmindmap"}
		case strings.HasPrefix(kind, "@end"):
			open = nil
		case open != nil && nodeStart().MatchString(line):
			r.node(indentation, strings.Join(append([]string{line}, lines[i+1:i+1+length]...), "\n"))
		default:
			r.other(line)
		}
		i += length
	}
	if open != nil {
		return nil, open
	}
	r.descriptions.Write()
	return r.Outline, nil
}

// multiLine tells whether a line opens something, and how to know the line that ends it.
func multiLine(line string) (opener string, closes func(string) bool) {
	containing := func(end string) func(string) bool {
		return func(line string) bool {
			return strings.Contains(strings.ToLower(strings.ReplaceAll(line, " ", "")), end)
		}
	}
	if start := nodeStart().FindString(line); start != "" {
		if !strings.HasPrefix(line[len(start):], ":") {
			return "", nil
		}
		return foreign.Excerpt(start) + ":", func(line string) bool {
			return strings.HasSuffix(strings.TrimSpace(stereotype().ReplaceAllString(line, "")), ";")
		}
	}
	switch m := blockStart().FindStringSubmatch(line); {
	case strings.HasPrefix(line, "<style>"):
		return "<style>", containing("</style>")
	case strings.HasPrefix(line, "/'"):
		return "/'", containing("'/")
	case m != nil:
		return line, containing("end" + strings.ToLower(m[1]+m[2]))
	}
	return "", nil
}

func (r *reader) other(line string) {
	switch word, _, _ := strings.Cut(strings.ToLower(line), " "); {
	case strings.HasPrefix(line, "'"), strings.HasPrefix(line, "/'"):
		r.Note(foreign.Comments, "")
	case strings.Contains(line, "->"), strings.Contains(line, ".>"):
		r.Note(foreign.Arrows, "")
	case slices.Contains([]string{"title", "caption", "header", "footer", "legend", "!include"}, word):
		r.Note(foreign.LooseText, line)
	}
}

func (r *reader) node(indentation int, line string) {
	m := nodeStart().FindStringSubmatch(line)
	rank, text := indentation+len(m[1]), strings.TrimSpace(line[len(m[0]):])
	item := &notation.Item{}
	if strings.HasSuffix(text, ">>") {
		if class := stereotype().FindStringSubmatch(text); class != nil {
			item.Status, _ = foreign.StatusOf(class[1])
			text = strings.TrimSuffix(text, class[0])
		}
	}
	if strings.HasPrefix(line[len(m[0]):], ":") { // its first line is the label
		var more string
		text, more, _ = strings.Cut(strings.TrimSpace(strings.TrimSuffix(text[1:], ";")), "\n")
		more, links := r.plain(more)
		r.descriptions.Add(item, append([]string{more}, links...)...)
	}
	if text == "" && strings.Contains(m[0], "_") { // only skips a level
		r.Close(rank)
		return
	}
	label, links := r.plain(alias().ReplaceAllString(text, "$1"))
	item.Label = label
	r.descriptions.Link(r.Add(rank, item), links...)
}

// plain takes PlantUML's markup out of a text.
func (r *reader) plain(text string) (plain string, links []string) {
	if !strings.ContainsAny(text, `[*"_~-/=<\&`) {
		return text, nil
	}
	text = link().ReplaceAllStringFunc(strings.ReplaceAll(text, `\n`, "\n"), func(found string) string {
		m := link().FindStringSubmatch(found)
		if m[2] == "" {
			return m[1]
		}
		links = append(links, m[1])
		return m[2]
	})
	text = creole().ReplaceAllString(styling().ReplaceAllString(text, ""), "$1$2$3$4$5$6$7")
	text, _ = r.StripMarkup(text)
	return escaped().ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '~' {
			return found[1:]
		}
		code, _ := strconv.ParseInt(found[3:len(found)-1], 16, 32)
		return string(rune(code))
	}), links
}

// styles colour the nodes by their stereotypes, which are the statuses.
const styles = `<style>
wbsDiagram {
  .done {
    BackgroundColor #C8E6C9
  }
  .production {
    BackgroundColor #A5D6A7
  }
  .inprogress {
    BackgroundColor #FFE0B2
  }
  .discarded {
    BackgroundColor #EEEEEE
    FontColor #888888
  }
}
</style>
`

// Write writes a plan as a work breakdown.
func Write(w io.Writer, p *plan.Plan) error {
	out := foreign.NewWriter(w)
	out.Put("@startwbs\n", styles)
	write(out, foreign.OneRoot(p.Tree), 1)
	out.Put("@endwbs\n")
	return out.Flush()
}

func write(out foreign.Writer, item *notation.Item, depth int) {
	label := escape(item.Label)
	if item.Link != "" {
		label = "[[" + linkSigns.Replace(item.Link) + " " + label + "]]"
	}
	if item.Status != notation.StatusNone {
		label += " <<" + strings.ReplaceAll(item.Status.String(), "-", "") + ">>"
	}
	out.Put(strings.Repeat("*", depth), " ", label, "\n")
	for _, child := range item.Children {
		write(out, child, depth+1)
	}
}

var linkSigns = strings.NewReplacer("[", "%5B", "]", "%5D", "{", "%7B", "}", "%7D", `\`, "%5C", `"`, "%22", "'", "%27", "<", "%3C", ">", "%3E")

// escape spells by its number each sign that could be markup, or a call of
// PlantUML's preprocessor such as %getenv("HOME").
func escape(label string) string {
	var written strings.Builder
	signs := []rune(" " + label + " ")
	for i := 1; i < len(signs)-1; i++ {
		r, next := signs[i], signs[i+1]
		doubled := strings.ContainsRune(`*/_-"=.`, r) && (next == r || signs[i-1] == r)
		leads := strings.ContainsRune("%$&/", r) && next != ' ' && (r != '/' || next == '\'')
		if doubled || leads || strings.ContainsRune(`\<>[]{}~`, r) || i == 1 && r < unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			fmt.Fprintf(&written, "<U+%04X>", r)
		} else {
			written.WriteRune(r)
		}
	}
	return written.String()
}
