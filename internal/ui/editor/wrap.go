package editor

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
)

// narrowestWrap is the least number of columns that lines are wrapped to.
const narrowestWrap = 16

// wrapped is a line, and how it breaks into rows on the screen.
type wrapped struct {
	breaking
	text       *buffer.Snapshot
	line       int
	start, end int
	count      int // of rows
	// perRow is set for a long line. That breaks after so many columns, wherever
	// its words end, so that a row can be found without reading those above it.
	perRow int
}

// breaking is where a line of ordinary length breaks.
type breaking struct {
	breaks []int // the starts of all rows but the first, from the line's start
	hang   int   // the pixels by which those rows are indented
}

func (w wrapped) rowStart(row int) int {
	switch {
	case row <= 0:
		return w.start
	case row >= w.count:
		return w.end
	case w.perRow > 0:
		offset, _ := w.text.AtColumn(w.line, row*w.perRow)
		return offset
	}
	return w.start + w.breaks[row-1]
}

// rowOf finds the row of an offset. One at a break belongs to the row below.
func (w wrapped) rowOf(offset int) int {
	if w.perRow == 0 {
		return sort.SearchInts(w.breaks, offset-w.start+1)
	}
	row := min(w.text.Column(offset)/w.perRow, w.count-1)
	if row+1 < w.count && w.rowStart(row+1) <= offset { // a wide character that did not fit
		row++
	}
	return row
}

// wrapper breaks lines as they come into view. Nothing is known of the others,
// so a key costs the same in a text of any size.
type wrapper struct {
	metrics
	width int                 // in pixels; 0 while lines are not wrapped
	known map[string]breaking // by a line's text, which most keys leave as it is
}

func (w *wrapper) configure(m metrics, width int) {
	if m != w.metrics || width != w.width {
		*w = wrapper{metrics: m, width: width}
	}
}

func (w *wrapper) wrap(text *buffer.Snapshot, line int) wrapped {
	const mostKnown = 1000
	l := wrapped{text: text, line: line, start: text.LineStart(line), end: text.LineEnd(line), count: 1}
	switch size := l.end - l.start; {
	case size*buffer.TabColumns*w.cell <= w.width, w.width == 0: // no byte is wider than a tab
	case size > longLine:
		l.perRow = w.width/w.cell - 1 // a wide character may start a row one column early
		l.count = (text.Column(l.end)-1)/l.perRow + 1
	default:
		content, found := text.Slice(l.start, l.end), false
		if l.breaking, found = w.known[content]; !found {
			if w.known == nil || len(w.known) >= mostKnown {
				w.known = map[string]breaking{}
			}
			l.breaking = w.breakLine(content)
			w.known[strings.Clone(content)] = l.breaking
		}
		l.count += len(l.breaks)
	}
	return l
}

// breakLine breaks between words, and hangs the further rows under the label.
func (w *wrapper) breakLine(line string) (b breaking) {
	if w.measure(line) <= w.width {
		return b
	}
	label := labelStart(line)
	b.hang = min(w.measure(line[:label]), w.width/2/w.cell*w.cell)
	x, state := 0, -1
	newRow := func(at int) { b.breaks, x = append(b.breaks, at), b.hang }
	for at := 0; at < len(line); {
		var word string
		word, state = w.firstWord(line[at:], state, w.width-b.hang)
		// One space may stand out of the row. A word that fits no row starts where it is.
		need := w.measure(strings.TrimSuffix(word, " "))
		if x+need > w.width && b.hang+need <= w.width && at > label {
			newRow(at)
		}
		if x+need <= w.width {
			x, at = x+w.measure(word), at+len(word)
			continue
		}
		for word != "" {
			cluster, _ := buffer.FirstCluster(word)
			if x+w.measure(cluster) > w.width {
				newRow(at)
			}
			x, at, word = x+w.measure(cluster), at+len(cluster), word[len(cluster):]
		}
	}
	return b
}

// firstWord is the text up to the first place where a row may end. Unicode allows that
// inside "&due.2027-03-31" and "https://example.org" too, which stay whole if a row has room.
func (w *wrapper) firstWord(text string, state, room int) (string, int) {
	isSolid := func(b byte) bool { return b > ' ' && b < utf8.RuneSelf }
	word, rest, _, state := uniseg.FirstLineSegmentInString(text, state)
	for rest != "" && isSolid(word[len(word)-1]) && isSolid(rest[0]) {
		more, after, _, next := uniseg.FirstLineSegmentInString(rest, state)
		longer := text[:len(word)+len(more)]
		if w.measure(strings.TrimSuffix(longer, " ")) > room {
			break
		}
		word, rest, state = longer, after, next
	}
	return word, state
}

func (w *wrapper) measure(text string) (width int) {
	layout := lineLayout{metrics: w.metrics}
	for text != "" {
		next := layout.firstPiece(text)
		width, text = width+next.width, text[len(next.text):]
	}
	return width
}

// labelStart is where a line goes on behind its indentation, and behind its sign and box or its quote mark.
func labelStart(text string) int {
	switch line := notation.LineAt(text, 0); line.Kind {
	case notation.LineItem:
		return line.Head().End
	case notation.LineQuote:
		return len(text) - len(strings.TrimLeft(text[line.IndentEnd+1:], " "))
	default:
		return line.IndentEnd
	}
}
