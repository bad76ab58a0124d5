package editor

import (
	"image"
	"strconv"
	"strings"
	"unicode"

	"werkbaum/internal/buffer"
	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
)

// margin paints a line's number and mark.
func (d *drawing) margin(r row, current bool) {
	ink, mark := d.quiet, ""
	switch {
	case r.kind == elided, r.number == 0:
		return
	case r.kind == warned:
		ink = d.alert
		d.warningSign()
	case r.kind == added:
		ink, mark = d.done, "+"
	case r.kind == removed:
		ink, mark = d.started, "−"
	case current:
		ink = d.text
	}
	if r.hidden > 0 || r.foldable && d.area.pointer.overMargin {
		d.foldMark(r.hidden > 0)
	}
	pen, number := paint.Pen{Font: d.font, Color: ink}, strconv.Itoa(r.number)
	d.painter.Cells(d.dst, mark, pen, float32(d.cell/2), d.top+d.baseline, float32(d.cell))
	d.painter.Cells(d.dst, number, pen, float32(d.gutter-(len(number)+1)*d.cell), d.top+d.baseline, float32(d.cell))
}

// warningSign paints a triangle with an exclamation mark, row by row.
func (d *drawing) warningSign() {
	size, stroke := d.cell*5/4, max(1, d.cell/8)
	middle, top := d.cell*9/8, d.top+(d.height-size)/2
	for y := range size {
		half := float32(y+1) * 0.6
		span := image.Rect(middle-int(half), top+y, middle+int(half), top+y+1)
		paint.Fill(d.dst, image.Rect(span.Min.X-1, span.Min.Y, span.Max.X+1, span.Max.Y), scene.Fade(d.alert, uint8(255*(half-float32(int(half))))))
		paint.Fill(d.dst, span, d.alert)
	}
	paint.Fill(d.dst, image.Rect(middle-stroke, top+size*3/10, middle+stroke, top+size*7/10), d.warned)
	paint.Fill(d.dst, image.Rect(middle-stroke, top+size*8/10, middle+stroke, top+size*9/10), d.warned)
}

func (d *drawing) guides(head string) {
	if columns, blank := indentation(head); !blank {
		d.indent = columns
	} else if d.layout.start == d.area.text().Len() {
		d.indent = 0
	}
	for column := 0; column < d.indent && (d.layout.from == d.layout.start || column*d.cell < d.layout.hang); column += d.level {
		x := column*d.cell + d.cell/2
		d.fill(x, x+d.hairline(), d.guide)
	}
}

func indentation(line string) (columns int, blank bool) {
	content := strings.TrimLeftFunc(line, unicode.IsSpace)
	return buffer.Columns(line[:len(line)-len(content)]), content == ""
}

// guideLevel is the widest step that all indentation at the start of a text keeps to.
func guideLevel(text *buffer.Snapshot) int {
	level := 0
	for line := range strings.Lines(lineHead(text, 0, text.Len())) {
		for columns, blank := indentation(line); !blank && columns > 0; {
			level, columns = columns, level%columns
		}
	}
	if level > 4 { // too few lines to tell
		return buffer.TabColumns
	}
	return max(level, buffer.TabColumns)
}

func (d *drawing) scrollBars() {
	for i, b := range d.area.bars(d.geometry) {
		if b.thumb.Empty() {
			continue
		}
		paint.Fill(d.dst, b.track, scene.Fade(d.paper, 0xD8))
		thumb, ink := b.thumb.Inset(d.px(3)), scene.Fade(d.thumb, 0x68)
		if d.area.pointer.overBar[i] {
			thumb, ink = b.thumb.Inset(d.px(2)), scene.Fade(d.thumb, 0xB0)
		}
		// Three strips, which leave the corners round.
		corner := d.hairline()
		paint.Fill(d.dst, image.Rect(thumb.Min.X+corner, thumb.Min.Y, thumb.Max.X-corner, thumb.Min.Y+corner), ink)
		paint.Fill(d.dst, image.Rect(thumb.Min.X, thumb.Min.Y+corner, thumb.Max.X, thumb.Max.Y-corner), ink)
		paint.Fill(d.dst, image.Rect(thumb.Min.X+corner, thumb.Max.Y-corner, thumb.Max.X-corner, thumb.Max.Y), ink)
	}
}
