package editor

import (
	"image"
	"image/color"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
)

type rowKind uint8

const (
	ordinary rowKind = iota
	warned
	arrived // it has just come from outside
	added
	removed
	elided // it stands for lines that a diff leaves out
)

// row is how a line is shown beyond its text.
type row struct {
	kind     rowKind
	number   int
	state    notation.State
	note     string // shown under the pointer
	foldable bool
	hidden   int  // the lines that are folded away after it
	prose    bool // it is no notation, and gets no colours
}

// drawing is the painting of one frame.
type drawing struct {
	geometry
	*scheme
	area    *area
	painter *paint.Painter
	dst     *image.RGBA
	body    *image.RGBA // dst without the gutter
	level   int         // columns between indent guides

	// The line in hand.
	layout lineLayout
	tokens []notation.Token
	found  [][2]int // the matches in it
	top    int
	indent int // columns; a blank line keeps those of the line above
}

func (a *area) paint(dst *image.RGBA) {
	d := drawing{geometry: a.geometry(), scheme: currentScheme(), area: a, painter: a.painter, dst: dst}
	d.body = dst.SubImage(image.Rect(d.gutter, 0, dst.Rect.Dx(), dst.Rect.Dy())).(*image.RGBA)
	d.layout.metrics, d.level = d.metrics, guideLevel(a.text())
	if a.locked {
		paint.Fill(dst, dst.Rect, d.lockedPaper)
	} else {
		paint.Fill(dst, dst.Rect, d.paper)
	}
	if a.view.left == 0 {
		a.view.widest = 0
	}
	text, first := a.text(), d.spotAt(0)
	d.top = d.yOf(first)
	state, skipped := a.states.at(text, first.line), int(first.into)
	for line := first.line; line < text.LineCount() && d.top < dst.Rect.Dy(); line = a.folds.after(line) {
		r := row{number: line + 1, state: state, hidden: a.folds.hiddenAfter(line)}
		a.host.dress(line, &r)
		if state, skipped = d.line(d.wrap(line), skipped, r), 0; r.hidden > 0 {
			state = notation.State{} // a branch ends with a whole line of the tree, so what it hides need not be read
		}
	}
	if text.Len() == 0 && a.placeholder != nil {
		d.placeholderText(a.placeholder())
	}
	d.scrollBars()
}

// line paints a line's rows from the first in view, each from the ground up,
// and returns the state of the next line.
func (d *drawing) line(w wrapped, firstRow int, r row) (next notation.State) {
	selection, head := d.area.buffer.Selection(), lineHead(w.text, w.start, w.end)
	d.tokens, next = r.state.Tokens(d.tokens[:0], head)
	if r.kind == elided {
		d.tokens = append(d.tokens[:0], notation.Token{Kind: notation.TokenComment, End: len(head)})
	} else if r.prose {
		d.tokens = d.tokens[:0]
	}
	current := !d.area.reading && w.start <= selection.Caret && selection.Caret <= w.end
	for n := firstRow; n < w.count && d.top < d.dst.Rect.Dy(); n++ {
		d.layout.arrange(w, n, d.gutter-d.origin.X, d.size.X-d.origin.X)
		d.ground(r.kind, current && selection.Empty())
		if n == 0 && (!d.area.reading || w.text.Len() > 0) { // a viewer's note is no line
			d.margin(r, current)
		}
		d.guides(head)
		d.matches(head, n == firstRow)
		d.selected(selection)
		d.pieces()
		if n == w.count-1 && r.hidden > 0 {
			d.foldCount(r.hidden)
		}
		if current && d.area.caretOn && d.layout.holds(selection.Caret) {
			d.caretAt(selection.Caret)
		}
		d.noteWidth()
		d.top += d.height
	}
	return next
}

// matches looks through a line once, and through a long one only where it shows.
func (d *drawing) matches(line string, newLine bool) {
	query, pieces, from := d.area.query, d.layout.pieces, d.layout.start
	if query.Text == "" || len(pieces) == 0 {
		return
	}
	if d.layout.long() {
		from = pieces[0].start
		line = d.area.text().Slice(from, pieces[len(pieces)-1].end())
	}
	if newLine || d.layout.long() {
		d.found = d.found[:0]
		for start, end := range query.Find(line) {
			d.found = append(d.found, [2]int{from + start, from + end})
		}
	}
	for _, match := range d.found {
		d.layout.spans(match[0], match[1], func(left, right int) { d.fill(left, right, d.match) })
	}
}

// fill paints the line in hand from left to right, counted from its start.
func (d *drawing) fill(left, right int, c color.NRGBA) {
	paint.Fill(d.body, image.Rect(d.origin.X+left, d.top, d.origin.X+right, d.top+d.height), c)
}

func (d *drawing) ground(kind rowKind, current bool) {
	ground := [...]color.NRGBA{warned: d.warned, arrived: d.added, added: d.added, removed: d.removed, elided: d.currentLine}[kind]
	if kind == ordinary && current {
		ground = d.currentLine
	}
	paint.Fill(d.dst, image.Rect(0, d.top, d.dst.Rect.Dx(), d.top+d.height), ground)
}

func (d *drawing) selected(selection buffer.Selection) {
	start, end := selection.Range()
	ground := d.idleSelection
	if d.area.focused || d.area.query.Text != "" {
		ground = d.selection
	}
	d.layout.spans(start, end, func(left, right int) { d.fill(left, right, ground) })
	if start <= d.layout.end && d.layout.end < end && d.layout.holds(d.layout.end) {
		d.fill(d.layout.right(), d.layout.right()+d.cell/2, ground)
	}
}

func (d *drawing) pieces() {
	for _, p := range d.layout.pieces {
		if left := d.origin.X + p.x; left > d.size.X || left+p.width < 0 {
			continue
		}
		switch ink, _ := d.inkAt(p.start); p.kind {
		case cells:
			d.cells(p)
		case invisible:
			x := d.origin.X + p.x
			paint.Fill(d.body, image.Rect(x+d.cell/4, d.top+d.height/3, x+d.cell*3/4, d.top+d.height*2/3), scene.Fade(d.alert, 0xA0))
		case fitted, joined, leftward:
			d.painter.Fit(d.body, p.text, paint.Pen{Font: d.font, Color: ink}, float32(d.origin.X+p.x), d.top+d.baseline, float32(p.width))
		}
	}
}

// cells paints a run of plain characters, a token at a time.
func (d *drawing) cells(p piece) {
	for start := p.start; start < p.end(); {
		ink, until := d.inkAt(start)
		end, x := min(until, p.end()), d.origin.X+d.layout.within(p, start)
		d.painter.Cells(d.body, p.text[start-p.start:end-p.start], paint.Pen{Font: d.font, Color: ink}, float32(x), d.top+d.baseline, float32(d.cell))
		start = end
	}
}

// inkAt returns the colour at an offset and where it ends. Offsets must come in order.
func (d *drawing) inkAt(offset int) (ink color.NRGBA, until int) {
	for ; len(d.tokens) > 0; d.tokens = d.tokens[1:] {
		token := d.tokens[0]
		// What reaches the end of a long line's head is taken to go on.
		if len(d.tokens) == 1 && d.layout.long() && (token.Kind == notation.TokenComment || token.Kind == notation.TokenDescription) {
			return d.ink(token), d.layout.end
		}
		if end := d.layout.start + token.End; offset < end && token.End < longLine {
			return d.ink(token), end
		}
	}
	return d.text, d.layout.end
}

func (d *drawing) caretAt(offset int) {
	x, width := d.layout.x(offset), max(2, d.px(1.5))
	if d.layout.clipped() {
		x = d.area.text().Column(offset) * d.cell
	}
	ink := d.caret
	if d.area.locked {
		ink = d.quiet
	}
	d.fill(x-width/2, x-width/2+width, ink)
}

// noteWidth lets the view scroll to the end of the line in hand.
func (d *drawing) noteWidth() {
	if !d.area.unwrapped {
		return
	}
	columns := float64(d.layout.right()) / float64(d.cell)
	if d.layout.clipped() {
		columns = float64(d.area.text().Column(d.layout.end))
	}
	d.area.view.widest = max(d.area.view.widest, columns+1)
}

func (d *drawing) placeholderText(text string) {
	// Not monospaced, so that nobody takes it for the text.
	pen := paint.Pen{Font: scene.Font{Face: scene.Regular, Size: d.font.Size}, Color: d.quiet}
	measure := kit.Measure(func(text string) float32 { return typeset.Width(text, pen.Font) })
	for i, line := range measure.Wrap(text, float32(d.room.X)) {
		d.painter.Text(d.body, line, pen, float32(d.origin.X+d.px(2)), d.origin.Y+i*d.height+d.baseline)
	}
}
