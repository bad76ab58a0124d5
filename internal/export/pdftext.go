package export

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"codeberg.org/go-pdf/fpdf"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

var pdfFamilies = [...]string{scene.Regular: "NotoSans", scene.Bold: "NotoSansBold", scene.Mono: "DejaVuSansMono"}

// text is written in the embedded font where that can do it. fpdf can neither
// shape nor embed other fonts, so other text is drawn glyph by glyph, under an
// invisible copy that can be searched and selected.
func (p *pdfWriter) text(t scene.Text) {
	if t.Color.A == 0 || t.Width == 0 {
		return
	}
	p.setFill(t.Color)
	p.setFont(t.Font)
	if typeset.Bundled(t.String, t.Font.Face) {
		p.show(t.String, t.At, t.Width)
	} else {
		for glyph := range typeset.Glyphs(t.String, t.Font.Face) {
			p.glyph(glyph.Key, scene.Point{X: t.At.X + glyph.X*t.Font.Size, Y: t.At.Y + glyph.Y*t.Font.Size}, t.Font.Size)
		}
		p.invisible(t)
	}
	if t.Strike {
		p.rect(t.StrikeLine())
		p.op("f")
	}
}

func (p *pdfWriter) setFont(font scene.Font) {
	if font == p.state.font {
		return
	}
	p.state.font = font
	p.flush()
	family := pdfFamilies[font.Face]
	if !p.embedded[font.Face] {
		p.embedded[font.Face] = true
		p.doc.AddUTF8FontFromBytes(family, "", slices.Clone(typeset.FontFile(font.Face))) // fpdf writes into it
	}
	p.doc.SetFont(family, "", float64(font.Size))
}

// show stretches text to the width it has on screen, where it is kerned.
func (p *pdfWriter) show(text string, at scene.Point, width float32) {
	if natural := float32(p.doc.GetStringWidth(text)); natural > 0 {
		p.op("Tz", 100*width/natural)
	}
	p.flush()
	_, pageHeight := p.doc.GetPageSize()
	p.doc.Text(float64(at.X), pageHeight+float64(at.Y), text)
}

func (p *pdfWriter) invisible(t scene.Text) {
	p.op("3 Tr")
	for _, run := range typeset.Runs(typeset.Printable(t.String)) {
		width := typeset.Width(run.Text, t.Font)
		switch standIn := basicPlane(run.Text); {
		case run.RightToLeft: // readers expect it as it appears, from left to right
			runes := []rune(standIn)
			slices.Reverse(runes)
			p.show(string(runes), t.At, width)
		case standIn != run.Text:
			p.op("/Span <</ActualText <FEFF" + utf16Hex(run.Text) + ">>> BDC")
			p.show(standIn, t.At, width)
			p.op("EMC")
		default:
			p.show(run.Text, t.At, width)
		}
		t.At.X += width
	}
	p.op("0 Tr")
}

// basicPlane replaces the characters above U+FFFF, on which fpdf panics.
func basicPlane(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.ReplacementChar {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func utf16Hex(text string) string {
	var hex []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		hex = fmt.Appendf(hex, "%04X", unit)
	}
	return string(hex)
}

// pdfGlyph names what the file holds once for a glyph, however often it is
// drawn: a form that fills its outline, or an image.
type pdfGlyph struct {
	form   string
	image  string
	bounds scene.Rect // of the image, in ems
}

// glyphUnits is the em in which outlines are written.
const glyphUnits = 1000

func (p *pdfWriter) glyph(key typeset.Key, at scene.Point, size float32) {
	g, ok := p.glyphs[key]
	if !ok {
		g = p.prepare(key.Drawing())
		p.glyphs[key] = g
	}
	if g.form != "" {
		scale := size / glyphUnits
		p.out = fmt.Appendf(p.out, "q %.5f 0 0 %.5f %.2f %.2f cm %s Do Q\n", scale, scale, at.X, -at.Y, g.form)
	}
	if g.image != "" {
		p.flush()
		_, pageHeight := p.doc.GetPageSize()
		x, y := float64(at.X+g.bounds.Min.X*size), pageHeight+float64(at.Y+g.bounds.Min.Y*size)
		width, height := float64(g.bounds.Width()*size), float64(g.bounds.Height()*size)
		p.doc.ImageOptions(g.image, x, y, width, height, false, fpdf.ImageOptions{AllowNegativePosition: true}, 0, "")
	}
}

func (p *pdfWriter) prepare(drawing typeset.Drawing) pdfGlyph {
	if drawing.Picture == nil {
		return pdfGlyph{form: p.addForm(drawing)}
	}
	// fpdf understands transparency only as a channel of its own, not in a palette.
	picture := image.NewNRGBA(drawing.Picture.Bounds())
	draw.Draw(picture, picture.Rect, drawing.Picture, picture.Rect.Min, draw.Src)
	var file bytes.Buffer
	p.doc.SetError(png.Encode(&file, picture))
	name := strconv.Itoa(len(p.glyphs))
	p.doc.RegisterImageOptionsReader(name, fpdf.ImageOptions{ImageType: "png"}, &file)
	return pdfGlyph{image: name, bounds: drawing.Bounds}
}

// addForm stores an outline, which takes the fill colour of where it is used.
// It returns no name for a blank one. The object is written by hand, since
// fpdf's templates set a colour of their own.
func (p *pdfWriter) addForm(drawing typeset.Drawing) (name string) {
	if len(drawing.Outline) == 0 {
		return ""
	}
	var outline pdfWriter
	outline.trace(drawing.Outline, glyphUnits)
	outline.op("f")
	box := drawing.Bounds.Grow(1) // it clips, also the smoothed edges of small text
	object := fmt.Appendf(nil, "<</Type /XObject /Subtype /Form /BBox [%.0f %.0f %.0f %.0f] /Resources <<>> /Length %d>>\n",
		box.Min.X*glyphUnits, -box.Max.Y*glyphUnits, box.Max.X*glyphUnits, -box.Min.Y*glyphUnits, len(outline.out))
	name = fmt.Sprint("/G", len(p.glyphs))
	p.doc.ImportObjects(map[string][]byte{name: fmt.Appendf(object, "stream\n%s\nendstream\nendobj", outline.out)})
	p.doc.ImportTemplates(map[string]string{name: name})
	return name
}
