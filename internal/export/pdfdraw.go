package export

import (
	"fmt"
	"strconv"

	"codeberg.org/go-pdf/fpdf"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// pdfWriter draws in scene units with Y negated, since a PDF's points upwards.
// fpdf keeps the pages, fonts and images. Paths are written as raw operators,
// because it has no dots and formats numbers slowly.
type pdfWriter struct {
	doc      *fpdf.Fpdf
	out      []byte // operators not yet handed to doc
	state    pdfState
	glyphs   map[typeset.Key]pdfGlyph
	embedded [len(pdfFamilies)]bool
	steps    []scene.Step // working memory
}

// pdfState is what was last set, so that it is not set again. The zero values mean unknown.
type pdfState struct {
	fill, stroke scene.Color
	alpha        uint8
	line         scene.Style // its width and dash
	font         scene.Font
}

func newPDFWriter(title string) *pdfWriter {
	doc := fpdf.New("P", "pt", "A4", "")
	doc.SetCreator("Werkbaum Desktop", false)
	doc.SetCatalogSort(true)
	if title != "" {
		doc.SetTitle(basicPlane(typeset.Printable(title)), true)
	}
	return &pdfWriter{doc: doc, glyphs: map[typeset.Key]pdfGlyph{}}
}

// begin starts drawing at a scale, with the origin at x and y on the page.
func (p *pdfWriter) begin(scale, x, y float64) {
	p.out = fmt.Appendf(p.out, "q %.8f 0 0 %.8f %.3f %.3f cm 1 j\n", scale, scale, x, y)
	p.state = pdfState{alpha: 0xFF}
}

func (p *pdfWriter) end() {
	p.op("Q")
	p.flush()
}

// flush must come before each call that makes doc write to the page.
func (p *pdfWriter) flush() {
	p.doc.RawWriteStr(string(p.out))
	p.out = p.out[:0]
}

func (p *pdfWriter) op(operator string, operands ...float32) {
	for _, operand := range operands {
		p.out = append(appendNumber(p.out, operand), ' ')
	}
	p.out = append(append(p.out, operator...), '\n')
}

func (p *pdfWriter) rect(r scene.Rect) { p.op("re", r.Min.X, -r.Max.Y, r.Width(), r.Height()) }

func (p *pdfWriter) box(r scene.Rect, radius float32, style scene.Style) {
	p.steps = scene.AppendRounded(p.steps[:0], r, radius)
	p.path(p.steps, style)
}

func (p *pdfWriter) path(steps []scene.Step, style scene.Style) {
	if style.Stroked() && style.Fill.A == style.Stroke.A {
		p.setFill(style.Fill)
		p.setStroke(style)
		p.trace(steps, 1)
		p.op("B")
		return
	}
	if style.Fill.A != 0 {
		p.setFill(style.Fill)
		p.trace(steps, 1)
		p.op("f")
	}
	if style.Stroked() {
		p.setStroke(style)
		p.trace(steps, 1)
		p.op("S")
	}
}

func (p *pdfWriter) trace(steps []scene.Step, scale float32) {
	for _, step := range steps {
		x, y := step.To.X*scale, -step.To.Y*scale
		switch step.Verb {
		case scene.Move:
			p.op("m", x, y)
		case scene.Line:
			p.op("l", x, y)
		case scene.Control:
			p.op("", x, y)
		case scene.Curve:
			p.op("c", x, y)
		case scene.Close:
			p.op("h")
		}
	}
}

func (p *pdfWriter) setFill(c scene.Color) { p.setColor(&p.state.fill, c, "rg") }

func (p *pdfWriter) setStroke(style scene.Style) {
	p.setColor(&p.state.stroke, style.Stroke, "RG")
	line := scene.Style{Width: style.Width, Dash: style.Dash}
	if line == p.state.line {
		return
	}
	p.state.line = line
	p.op("w", line.Width)
	switch {
	case line.Dash.Solid():
		p.op("1 J [] 0 d")
	case line.Dash.Dotted():
		p.op(fmt.Sprintf("1 J [0 %d] 0 d", line.Dash.Off))
	default:
		p.op(fmt.Sprintf("0 J [%d %d] 0 d", line.Dash.On, line.Dash.Off))
	}
}

func (p *pdfWriter) setColor(current *scene.Color, c scene.Color, operator string) {
	if c.A != p.state.alpha {
		p.state.alpha = c.A
		p.flush()
		p.doc.SetAlpha(float64(c.A)/0xFF, "Normal")
	}
	if c == *current {
		return
	}
	*current = c
	for _, channel := range []uint8{c.R, c.G, c.B} {
		p.out = append(strconv.AppendFloat(p.out, float64(channel)/0xFF, 'f', 3, 32), ' ')
	}
	p.op(operator)
}
