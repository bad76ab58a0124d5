// Package pasted reads what the clipboard holds after a copy in another
// program: Markdown, a spreadsheet's rows, or a word processor's list.
package pasted

import (
	"strconv"
	"strings"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/format/markdown"
	"werkbaum/internal/format/table"
	"werkbaum/internal/notation"
)

// sampleBytes is how much of a text is looked at to tell its kind.
const sampleBytes = 64 << 10

// census counts the lines of each kind.
type census struct {
	lines    int
	rows     int // with a tab between two cells, or after one
	headings int
	dashes   int // items that the notation has too
	stars    int // the other items that Markdown has
	others   int // the items that only a word processor has
	dotted   int // those of them with a number such as 1.2
	marked   int // with Markdown's links, emphasis or boxes
}

var markdownMarks = foreign.Pattern(`\]\(\S|\*\*\S|` + "`" + `|^\[[ xX]\] `)

func count(text string) (c census) {
	for line := range strings.Lines(text[:min(len(text), sampleBytes)]) {
		_, line = foreign.Indentation(strings.TrimRight(line, " \r\n"))
		marker, rest := foreign.CutMarker(line)
		switch {
		case line == "":
			continue
		case strings.Contains(rest, "\t"):
			c.rows++
		case line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#"), " "):
			c.headings++
		case marker == "-", marker == "+":
			c.dashes++
		case marker == "*", styleOf(marker, nil) == "1.":
			c.stars++
		case marker != "":
			if c.others++; strings.Contains(strings.Trim(marker, "."), ".") {
				c.dotted++
			}
		}
		if c.lines++; markdownMarks().MatchString(rest) {
			c.marked++
		}
	}
	return c
}

// Resembles reports whether a text is better pasted as an outline than as it is.
func Resembles(text string) bool {
	c := count(text)
	foreignLines := c.rows + c.headings + c.stars + c.others
	return c.lines > 1 && (c.headings > 0 && c.dashes > 0 || foreignLines > 1 && 2*foreignLines >= c.lines)
}

// Read reads a text as whichever of the three it is most like.
func Read(s foreign.Source) (*foreign.Outline, error) {
	switch c := count(string(s.Data[:min(len(s.Data), sampleBytes)])); {
	case c.rows > 0 && c.rows >= c.headings+c.dashes:
		return table.ReadPasted(s)
	case c.headings > 0, c.marked > 0 && c.others == 0 && c.dashes+c.stars > 0:
		return markdown.Read(s)
	default:
		return readList(s, c)
	}
}

// level is a level of a list. Word processors often copy no indentation, and
// then only the style of the markers tells the levels apart.
type level struct {
	indentation int
	style       string
	marker      string // the latest
}

func readList(s foreign.Source, c census) (*foreign.Outline, error) {
	lines, err := s.Lines()
	if err != nil {
		return nil, err
	}
	o, descriptions := &foreign.Outline{}, foreign.Descriptions{}
	var levels []level
	for _, line := range lines {
		indentation, text := foreign.Indentation(strings.TrimRight(line, " \t"))
		marker, rest := foreign.CutMarker(text)
		if number, after, _ := strings.Cut(strings.Replace(text, "\t", " ", 1), " "); c.dotted > 0 && marker == "" && after != "" && len(number) < 4 &&
			strings.Trim(number, "0123456789") == "" { // beside 1.1, a bare 1 is a number too
			marker, rest = number+".", after
		}
		if text == "" {
			continue
		}
		// Among items, a line without a marker says more about the one above, unless such lines head the lists.
		if c.dashes+c.stars+c.others > 0 && marker == "" && len(levels) > 0 && (levels[0].style != "" || indentation > levels[0].indentation) {
			descriptions.Add(o.Latest(), text)
			continue
		}
		now := level{indentation, styleOf(marker, levels), marker}
		levels = append(levels[:depthOf(now, levels)], now)
		item := o.Add(len(levels), &notation.Item{})
		item.Status, item.Label = foreign.CutBox(rest)
	}
	descriptions.Write()
	return o, nil
}

func depthOf(now level, levels []level) int {
	depth := len(levels)
	for depth > 0 && levels[depth-1].indentation > now.indentation {
		depth--
	}
	for i := depth - 1; i >= 0 && levels[i].indentation == now.indentation; i-- {
		// An indented list has said its levels, whatever its bullets.
		if levels[i].style == now.style || now.indentation > levels[0].indentation {
			return i
		}
	}
	return depth
}

// styleOf is equal for the markers of one list, such as "a)" and "c)", or "1.1" and "2.3.".
func styleOf(marker string, levels []level) string {
	counter := strings.Trim(marker, "().")
	kind := "a"
	switch lower := strings.ToLower(counter); {
	case counter == marker && !strings.Contains(marker, "."):
		return marker
	case strings.Contains(counter, "."):
		return styleOfNumber(counter)
	case '0' <= counter[0] && counter[0] <= '9':
		kind = "1"
	case len(counter) > 1 || strings.ContainsAny(lower, "ivx") && !followsLetter(counter[0], levels):
		kind = "i"
	}
	if counter != strings.ToLower(counter) {
		kind = strings.ToUpper(kind)
	}
	return strings.Replace(marker, counter, kind, 1)
}

func styleOfNumber(number string) string {
	if parts := strings.Count(strings.TrimSuffix(number, ".0"), ".") + 1; parts > 1 {
		return strconv.Itoa(parts) + " parts"
	}
	return "1."
}

// followsLetter tells the letter i, which comes after h, from the Roman one.
func followsLetter(letter byte, levels []level) bool {
	const innermost = 9
	for _, l := range levels[max(0, len(levels)-innermost):] {
		if counter := strings.Trim(l.marker, "()."); len(counter) == 1 && counter[0] == letter-1 {
			return true
		}
	}
	return false
}
