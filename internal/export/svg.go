package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// After ours come fonts that are no wider, for viewers that ignore textLength.
const (
	svgSans = `'Noto Sans','Open Sans','Segoe UI',Helvetica,Arial,'Liberation Sans',sans-serif`
	svgMono = `'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace`
)

// svgWriter collects elements. Styles are attributes rather than classes, so
// that the file survives sanitisers and can be pasted into a web page.
type svgWriter struct {
	out    []byte
	styles map[scene.Style]string
}

// SVG is the Writer of that format.
func SVG(ctx context.Context, w io.Writer, s *scene.Scene, o Options) (Result, error) {
	return job{o, ctx, s, "SVG"}.run(w, job.svg)
}

func (j job) svg(w io.Writer) (Result, error) {
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return Result{}, err
	}
	return j.svgElement(w)
}

// InlineSVG is the Writer of an svg element for a web page. It needs no style sheet and no script.
func InlineSVG(ctx context.Context, w io.Writer, s *scene.Scene, o Options) (Result, error) {
	return job{o, ctx, s, "SVG"}.run(w, job.svgElement)
}

func (j job) svgElement(w io.Writer) (Result, error) {
	s := svgWriter{styles: map[scene.Style]string{}}
	s.open(j)
	for i, shape := range j.scene.All() {
		if i%shapesPerReport == 0 {
			if err := j.reached(float64(i) / float64(j.scene.Len())); err != nil {
				return Result{}, err
			}
			if err := s.flush(w); err != nil {
				return Result{}, err
			}
		}
		j.draw(&s, shape)
	}
	for _, spot := range j.scene.Spots() {
		s.spot(spot)
	}
	s.write("</svg>\n")
	return Result{Scale: j.scale()}, s.flush(w)
}

func (s *svgWriter) flush(w io.Writer) error {
	_, err := w.Write(s.out)
	s.out = s.out[:0]
	return err
}

func (s *svgWriter) open(j job) {
	width, height := j.size()
	corner := j.scene.Bounds().Min
	s.write(`<svg xmlns="http://www.w3.org/2000/svg"`)
	s.attribute("width", float32(width*j.scale()))
	s.attribute("height", float32(height*j.scale()))
	s.write(` viewBox="`)
	s.point(corner)
	s.write(" ")
	s.point(scene.Point{X: float32(width), Y: float32(height)})
	s.write(`" font-family="` + svgSans + `" stroke-linejoin="round" xml:space="preserve">` + "\n")
	if j.Title != "" {
		s.write("<title>")
		s.escape(j.Title)
		s.write("</title>\n")
	}
	s.box(j.scene.Bounds(), 0, scene.Style{Fill: j.scene.Background()})
}

// spot is an unseen box on top, which takes the click and shows the tooltip.
func (s *svgWriter) spot(spot scene.Spot) {
	link := WebLink(spot.URL)
	if link != "" {
		s.write(`<a href="`)
		s.escape(link)
		s.write(`" target="_blank" rel="noopener noreferrer">`)
	}
	s.openRect(spot.Box)
	s.write(` fill="none" pointer-events="all"><title>`)
	for i, line := range strings.Split(cmp.Or(spot.Tip, spot.URL), "\n") {
		if i > 0 {
			s.write("\n")
		}
		s.escape(line)
	}
	s.write("</title></rect>")
	if link != "" {
		s.write("</a>")
	}
	s.write("\n")
}

func (s *svgWriter) openRect(r scene.Rect) {
	s.write("<rect")
	s.attribute("x", r.Min.X)
	s.attribute("y", r.Min.Y)
	s.attribute("width", r.Width())
	s.attribute("height", r.Height())
}

func (s *svgWriter) box(r scene.Rect, radius float32, style scene.Style) {
	s.openRect(r)
	if radius > 0 {
		s.attribute("rx", radius)
	}
	s.style(style)
	s.write("/>\n")
}

func (s *svgWriter) path(steps []scene.Step, style scene.Style) {
	s.write(`<path d="`)
	for i, step := range steps {
		switch {
		case step.Verb == scene.Close:
			s.write("Z")
			continue
		case step.Verb == scene.Move:
			s.write("M")
		case step.Verb == scene.Line:
			s.write("L")
		case steps[i-1].Verb != scene.Control:
			s.write("C")
		default:
			s.write(" ")
		}
		s.point(step.To)
	}
	s.write(`"`)
	s.style(style)
	s.write("/>\n")
}

// text is told its length, so that it stays in its box in any font. Where a
// viewer ignores that, a short text stays centred in its pill and a long one
// stays clear of the glyph on its left.
func (s *svgWriter) text(t scene.Text) {
	const shortEms = 4
	rightToLeft := typeset.RightToLeft(t.String)
	s.write("<text")
	if rightToLeft || t.Width < shortEms*t.Font.Size {
		s.write(` text-anchor="middle"`)
		s.attribute("x", t.At.X+t.Width/2)
	} else {
		s.attribute("x", t.At.X)
	}
	s.attribute("y", t.At.Y)
	s.attribute("font-size", t.Font.Size)
	switch t.Font.Face {
	case scene.Bold:
		s.write(` font-weight="bold"`)
	case scene.Mono:
		s.write(` font-family="` + svgMono + `"`)
	}
	if len(t.String) > 3 { // a size or a count has room, and one letter would be distorted
		s.attribute("textLength", t.Width)
		s.write(` lengthAdjust="spacingAndGlyphs"`)
	}
	if rightToLeft {
		s.write(` direction="rtl"`)
	}
	s.style(scene.Style{Fill: t.Color})
	s.write(">")
	s.escape(t.String)
	s.write("</text>\n")
	if t.Strike {
		s.box(t.StrikeLine(), 0, scene.Style{Fill: t.Color})
	}
}

func (s *svgWriter) style(style scene.Style) {
	attributes, ok := s.styles[style]
	if !ok {
		attributes = svgStyle(style)
		s.styles[style] = attributes
	}
	s.write(attributes)
}

func svgStyle(style scene.Style) string {
	attributes := svgColor("fill", style.Fill)
	if !style.Stroked() {
		return attributes
	}
	attributes += svgColor("stroke", style.Stroke) + fmt.Sprintf(` stroke-width="%v"`, style.Width)
	if !style.Dash.Solid() {
		attributes += fmt.Sprintf(` stroke-dasharray="%d %d"`, style.Dash.On, style.Dash.Off)
	}
	if style.Dash.Solid() || style.Dash.Dotted() {
		attributes += ` stroke-linecap="round"`
	}
	return attributes
}

func svgColor(name string, c scene.Color) string {
	if c.A == 0 {
		return fmt.Sprintf(` %s="none"`, name)
	}
	attributes := fmt.Sprintf(` %s="#%02x%02x%02x"`, name, c.R, c.G, c.B)
	if c.A != 0xFF {
		attributes += fmt.Sprintf(` %s-opacity="%.3f"`, name, float64(c.A)/0xFF)
	}
	return attributes
}

func (s *svgWriter) write(markup string) { s.out = append(s.out, markup...) }

func (s *svgWriter) attribute(name string, value float32) {
	s.out = append(append(append(s.out, ' '), name...), '=', '"')
	s.out = append(appendNumber(s.out, value), '"')
}

func (s *svgWriter) point(p scene.Point) {
	s.out = appendNumber(append(appendNumber(s.out, p.X), ' '), p.Y)
}

// escape also replaces the characters that XML cannot hold.
func (s *svgWriter) escape(text string) {
	buffer := bytes.NewBuffer(s.out)
	_ = xml.EscapeText(buffer, []byte(typeset.Printable(text))) // a bytes.Buffer never fails
	s.out = buffer.Bytes()
}
