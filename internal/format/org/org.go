// Package org reads the outlines of Emacs's org mode.
package org

import (
	"slices"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// listRank is above the stars of any headline.
const listRank = plain.MaxBytes

var (
	tags     = foreign.Pattern(`\s+:((?:[\pL\pN_@#%]+:)+)\s*$`)
	cookie   = foreign.Pattern(`\s*\[(\d*/\d*|\d*%)\]`)
	priority = foreign.Pattern(`^\[#(\w+)\]\s*`)
	link     = foreign.Pattern(`\[\[([^\[\]]+)\](?:\[([^\[\]]+)\])?\]`)
	emphasis = foreign.Pattern(`(^|[\s(])(?:\*(\S|\S[^*]*?\S)\*|/(\S|\S[^/]*?\S)/|_(\S|\S[^_]*?\S)_|=(\S|\S[^=]*?\S)=|~(\S|\S[^~]*?\S)~)($|[\s).,;:!?])`)
	planning = foreign.Pattern(`(DEADLINE|SCHEDULED|CLOSED):\s*[<\[](\d{4}-\d\d-\d\d)[^>\]]*[>\]]`)
	drawer   = foreign.Pattern(`^:[\w-]+:$`)
)

type reader struct {
	*foreign.Outline
	descriptions foreign.Descriptions
	states       map[string]notation.Status
	title        string
	preamble     []string
}

// Read reads an org file.
func Read(s foreign.Source) (*foreign.Outline, error) {
	lines, err := s.Lines()
	if err != nil {
		return nil, err
	}
	r := reader{Outline: &foreign.Outline{}, descriptions: foreign.Descriptions{}, states: states(lines)}
	start := 0
	for i := 0; i <= len(lines); i++ {
		if i == len(lines) || stars(lines[i]) > 0 {
			r.body(lines[start:i])
			if start = i + 1; i < len(lines) {
				r.headline(lines[i])
			}
		}
	}
	if len(r.Roots) > 0 {
		if r.title != "" && len(r.Roots) > 1 {
			r.Roots = []*notation.Item{{Label: r.title, Children: r.Roots}}
		} else if r.title != "" && r.title != r.Roots[0].Label {
			r.Note(foreign.LooseText, r.title)
		}
		r.descriptions[r.Roots[0]] = append(r.preamble, r.descriptions[r.Roots[0]]...)
	}
	r.descriptions.Write()
	return r.Outline, nil
}

func stars(line string) int {
	if rest := strings.TrimLeft(line, "*"); strings.HasPrefix(rest, " ") {
		return len(line) - len(rest)
	}
	return 0
}

// setting splits a line such as "#+TITLE: Garden".
func setting(line string) (name, value string) {
	if rest, ok := strings.CutPrefix(strings.TrimSpace(line), "#+"); ok {
		name, value, _ = strings.Cut(rest, ":")
	}
	return strings.ToUpper(name), strings.TrimSpace(value)
}

// states returns the words that start a task. Many people declare theirs in
// Emacs and not in the file, so the usual ones always count.
func states(lines []string) map[string]notation.Status {
	words := map[string]notation.Status{}
	declare := func(sequence string) {
		all := strings.Fields(sequence)
		firstDone := slices.Index(all, "|")
		if firstDone < 0 {
			firstDone = len(all) - 1
		}
		for i, word := range all {
			word, _, _ = strings.Cut(word, "(")
			status, _ := foreign.StatusOf(word)
			switch closed := status.Finished() || status == notation.StatusDiscarded; {
			case i >= firstDone && !closed:
				status = notation.StatusDone
			case i < firstDone && (closed || status == notation.StatusNone):
				status = notation.StatusPlanned
			}
			words[word] = status
		}
	}
	declare("TODO NEXT WAITING STARTED DOING WIP IN-PROGRESS | DONE CANCELLED CANCELED")
	for _, line := range lines {
		if name, value := setting(line); name == "TODO" || name == "SEQ_TODO" || name == "TYP_TODO" {
			declare(value)
		}
	}
	delete(words, "|")
	return words
}

func (r *reader) headline(line string) {
	item := r.Add(stars(line), &notation.Item{})
	text := line[stars(line):]
	if strings.HasSuffix(strings.TrimSpace(text), ":") {
		if m := tags().FindStringSubmatch(text); m != nil {
			item.Keywords, text = slices.Collect(foreign.Split(m[1], ":")), strings.TrimSuffix(text, m[0])
		}
	}
	text = strings.TrimSpace(text)
	if word, rest, _ := strings.Cut(text, " "); r.states[word] != notation.StatusNone {
		item.Status, text = r.states[word], strings.TrimSpace(rest)
	}
	if m := priority().FindStringSubmatch(text); m != nil {
		item.Keywords, text = append(item.Keywords, "priority-"+m[1]), text[len(m[0]):]
	}
	r.label(item, text)
}

func (r *reader) label(item *notation.Item, text string) {
	if status, rest := foreign.CutBox(text); status != notation.StatusNone && !strings.HasPrefix(text, "[/]") {
		if item.Status, text = status, rest; status == notation.StatusDiscarded { // here "[-]" is partly done
			item.Status = notation.StatusInProgress
		}
	}
	var links []string
	if strings.Contains(text, "[") {
		text = link().ReplaceAllStringFunc(cookie().ReplaceAllString(text, ""), func(found string) string {
			m := link().FindStringSubmatch(found)
			if m[2] == "" {
				return m[1]
			}
			links = append(links, m[1])
			return m[2]
		})
	}
	item.Label = stripEmphasis(text)
	r.descriptions.Link(item, links...)
}

func stripEmphasis(text string) string {
	for range 2 { // neighbours share the space between them
		if strings.ContainsAny(text, "*/_=~") {
			text = emphasis().ReplaceAllString(text, "$1$2$3$4$5$6$7")
		}
	}
	return text
}

// body reads what stands below a headline. A list is made of nodes if it comes
// first or has boxes. One that follows prose is part of that prose.
func (r *reader) body(lines []string) {
	prose, listsAreNodes := false, r.Latest() == nil || slices.ContainsFunc(lines, hasBox)
	unclosed := false // no later drawer or block has an end
	for i := 0; i < len(lines); i++ {
		indentation, line := foreign.Indentation(strings.TrimRight(lines[i], " \t"))
		marker, rest := foreign.CutMarker(line)
		name, value := setting(line)
		if isBlock := strings.HasPrefix(name, "BEGIN"); !unclosed && (isBlock || drawer().MatchString(line)) {
			length := r.enclosed(lines[i+1:], isBlock)
			if unclosed = length < 0; !unclosed {
				i += length + 1
				continue
			}
		}
		switch {
		case line == "":
			r.describe("")
		case name == "TITLE":
			r.title = value
		case name != "":
		case strings.HasPrefix(line+" ", "# "):
			r.Note(foreign.Comments, "")
		case !prose && !foreign.IsCertain(marker) && r.dates(line):
		case foreign.IsCertain(marker) && (listsAreNodes || !prose):
			label := []string{rest}
			for listsAreNodes = true; i+1 < len(lines) && continues(lines[i+1], indentation); i++ {
				label = append(label, lines[i+1])
			}
			r.label(r.Add(listRank+indentation, &notation.Item{}), strings.Join(label, " "))
		default:
			r.Close(listRank + indentation)
			prose = true
			r.describe(stripEmphasis(strings.ReplaceAll(link().ReplaceAllString(line, "$2 ($1)"), "  (", " (")))
		}
	}
}

func hasBox(line string) bool {
	marker, rest := foreign.CutMarker(strings.TrimSpace(line))
	status, _ := foreign.CutBox(rest)
	return marker != "" && status != notation.StatusNone
}

// continues reports whether a line is the wrapped rest of a list item.
func continues(line string, itemIndentation int) bool {
	indentation, text := foreign.Indentation(line)
	marker, _ := foreign.CutMarker(text)
	return text != "" && indentation > itemIndentation && !foreign.IsCertain(marker) && text[0] != ':' && text[0] != '#'
}

// enclosed takes the inside of a block or a drawer, and returns its length, or -1 if it has no end.
func (r *reader) enclosed(lines []string, isBlock bool) int {
	length := slices.IndexFunc(lines, func(line string) bool {
		name, _ := setting(line)
		return isBlock && strings.HasPrefix(name, "END") || !isBlock && strings.EqualFold(strings.TrimSpace(line), ":END:")
	})
	if length >= 0 && isBlock {
		r.describe(lines[:length]...)
	} else if length >= 0 {
		r.Note(foreign.Drawers, "")
	}
	return length
}

// dates gives the latest node the dates in a line below it, if that has any.
func (r *reader) dates(line string) bool {
	found := planning().FindAllStringSubmatch(line, -1)
	if found == nil || r.Latest() == nil {
		return false
	}
	if words := strings.TrimSpace(planning().ReplaceAllString(line, "")); words != "" {
		r.describe(words)
	}
	for _, m := range found {
		switch date, err := calendar.Parse(m[2]); {
		case err != nil:
			r.Note(foreign.OddValues, m[0])
			r.describe(m[0])
		case m[1] == "DEADLINE":
			r.Latest().Due = date
		case m[1] == "SCHEDULED":
			r.Latest().Start = date
		default:
			r.describe(m[1] + ": " + m[2])
		}
	}
	return true
}

func (r *reader) describe(lines ...string) {
	if item := r.Latest(); item != nil {
		r.descriptions.Add(item, lines...)
	} else {
		r.preamble = append(r.preamble, lines...)
	}
}
