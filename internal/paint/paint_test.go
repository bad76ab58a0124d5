package paint_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

var (
	white, black, red = scene.RGB(0xFFFFFF), scene.RGB(0), scene.RGB(0xFF0000)
	plain             = paint.View{Scale: 1}
)

func pt(x, y float32) scene.Point { return scene.Point{X: x, Y: y} }

func build(draw func(*scene.Builder)) *scene.Scene {
	var b scene.Builder
	draw(&b)
	return b.Scene(scene.Rect{}, white)
}

func picture(view paint.View, draw func(*scene.Builder)) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, 200, 200))
	paint.New().Scene(dst, build(draw), view)
	return dst
}

func blank() *image.RGBA { return picture(plain, func(*scene.Builder) {}) }

// inked returns how many pixels' worth of black there is on white, and where.
func inked(img *image.RGBA) (area float64, bounds image.Rectangle) {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if g := img.RGBAAt(x, y).G; g != 0xFF {
				area += 1 - float64(g)/0xFF
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, bounds
}

func TestShapesCoverTheirArea(t *testing.T) {
	fill, line := scene.Style{Fill: black}, scene.Style{Stroke: black, Width: 2}
	with := func(change func(*scene.Style)) scene.Style { s := line; change(&s); return s }
	dashed := with(func(s *scene.Style) { s.Dash = scene.Dash{On: 6, Off: 4} })
	dotted := with(func(s *scene.Style) { s.Dash, s.Width = scene.Dash{Off: 10}, 4 })
	arc := func(b *scene.Builder, style scene.Style) { // a quarter circle, 157 long
		b.MoveTo(pt(20, 20))
		b.CornerTo(pt(20, 120), pt(120, 120), 100)
		b.Path(style)
	}
	tests := []struct {
		name string
		want float64
		draw func(*scene.Builder)
	}{
		{"box", 100*40 - (4-math.Pi)*64, func(b *scene.Builder) { b.Box(scene.XYWH(10, 10, 100, 40), 8, fill) }},
		{"odd circle", math.Pi * 7.5 * 7.5, func(b *scene.Builder) { b.Circle(pt(50, 50), 7.5, fill) }},
		{"huge circle", math.Pi * 150 * 150 / 4, func(b *scene.Builder) { b.Circle(pt(0, 0), 150, fill) }},
		{"ring", math.Pi * (400 - 324), func(b *scene.Builder) { b.Circle(pt(50, 50), 20, line) }},
		{"dashed border", 0.6 * 2 * 400, func(b *scene.Builder) { b.Box(scene.XYWH(10, 10, 102, 102), 0, dashed) }},
		{"slanted line", 200 + math.Pi, func(b *scene.Builder) { b.Line(pt(10, 10), pt(70, 90), line) }},
		{"line without length", math.Pi * 25, func(b *scene.Builder) { b.Line(pt(20, 20), pt(20, 20), with(func(s *scene.Style) { s.Width = 10 })) }},
		{"dashes", 120, func(b *scene.Builder) { b.Line(pt(10, 10), pt(70, 90), dashed) }},
		{"dots", 10 * math.Pi * 4, func(b *scene.Builder) { b.Line(pt(10, 10), pt(70, 90), dotted) }},
		{"curve", 314 + math.Pi, func(b *scene.Builder) { arc(b, line) }},
		{"dashed curve", 0.6 * 314, func(b *scene.Builder) { arc(b, dashed) }},
		{"translucent curve, painted once", 158, func(b *scene.Builder) { arc(b, with(func(s *scene.Style) { s.Stroke.A = 128 })) }},
		{"filled curve", (math.Pi/4 - 0.5) * 100 * 100, func(b *scene.Builder) { arc(b, fill) }},
		{"the visible part of a long rail", 0.6 * 400, func(b *scene.Builder) { b.Line(pt(50, -1e7), pt(50, 1e7), dashed) }},
		{"the visible part of a long curve", 0.6 * 400, func(b *scene.Builder) {
			b.MoveTo(pt(40, -1e6))
			b.CurveTo(pt(0, -1e5), pt(100, 1e5), pt(60, 1e6))
			b.Path(dashed)
		}},
	}
	for _, test := range tests {
		if got, _ := inked(picture(plain, test.draw)); math.Abs(got-test.want) > 0.03*test.want {
			t.Errorf("%s covers %.1f pixels, want %.1f", test.name, got, test.want)
		}
	}
}

func TestLinesAndBordersAreCrisp(t *testing.T) {
	img := picture(paint.View{X: 0.3, Y: 0.4, Scale: 1}, func(b *scene.Builder) {
		b.Line(pt(10.3, 0), pt(10.3, 100), scene.Style{Stroke: black, Width: 2})
		b.Box(scene.XYWH(12.6, 20, 50, 60), 8, scene.Style{Fill: red, Stroke: black, Width: 1})
	})
	for i, want := range []scene.Color{white, black, black, white, white, black, red} {
		if got := img.RGBAAt(8+i, 50); got != color.RGBA(want) {
			t.Errorf("pixel %d is %v, want %v", 8+i, got, want)
		}
	}
}

func TestFillBlendsAndClips(t *testing.T) {
	img := blank()
	paint.Fill(img.SubImage(image.Rect(5, 5, 10, 10)).(*image.RGBA), image.Rect(-9, 7, 999, 999), scene.Color{R: 0xFF, A: 0x40})
	if _, bounds := inked(img); bounds != image.Rect(5, 7, 10, 10) || img.RGBAAt(6, 8) != (color.RGBA{0xFF, 0xBF, 0xBF, 0xFF}) {
		t.Errorf("painted %v in %v", img.RGBAAt(6, 8), bounds)
	}
}

func label(text string, at scene.Point) scene.Text {
	font := scene.Font{Size: 14}
	return scene.Text{At: at, String: text, Width: typeset.Width(text, font), Font: font, Color: black}
}

func TestTextFillsItsMeasuredWidthAtEveryZoom(t *testing.T) {
	text := label("Horizon Жук M", pt(0, 0))
	for _, scale := range []float64{0.15, 0.5, 1, 1.37} {
		_, bounds := inked(picture(paint.View{X: 20, Y: 50, Scale: scale}, func(b *scene.Builder) { b.Text(text) }))
		if right := 20 + float64(text.Width)*scale; math.Abs(float64(bounds.Max.X)-right) > 2 || bounds.Min.X < 20 || bounds.Min.X > 22 {
			t.Errorf("at %v the text is in %v, want 20 to %.1f", scale, bounds, right)
		}
	}
}

func TestCellsAndFitKeepToTheGrid(t *testing.T) {
	pen, p := paint.Pen{Font: scene.Font{Face: scene.Mono, Size: 14}, Color: black}, paint.New()
	tests := []struct {
		name     string
		from, to int
		draw     func(*image.RGBA)
	}{
		{"cells", 110, 120, func(dst *image.RGBA) { p.Cells(dst, "          ä", pen, 10, 50, 10) }},
		{"cells from beyond the edge", 0, 10, func(dst *image.RGBA) { p.Cells(dst, "ab       M", pen, -90, 50, 10) }},
		{"centred", 55, 65, func(dst *image.RGBA) { p.Fit(dst, "M", pen, 10, 50, 100) }},
		{"shrunk", 8, 42, func(dst *image.RGBA) { p.Fit(dst, "much too wide", pen, 10, 50, 30) }},
	}
	for _, test := range tests {
		dst := blank()
		test.draw(dst)
		if _, bounds := inked(dst); bounds.Empty() || bounds.Min.X < test.from || bounds.Max.X > test.to {
			t.Errorf("%s: ink in %v, want %d to %d", test.name, bounds, test.from, test.to)
		}
	}
}

func randomScene(r *rand.Rand) *scene.Scene {
	anywhere := func() scene.Point { return pt(r.Float32()*600-200, r.Float32()*600-200) }
	return build(func(b *scene.Builder) {
		for range 10 {
			style := scene.Style{
				Stroke: scene.Color{B: 99, A: uint8(255 - 100*r.IntN(2))},
				Width:  float32(1+r.IntN(4)) / 2,
				Dash:   []scene.Dash{{}, {On: 5, Off: 4}, {Off: 5}}[r.IntN(3)],
			}
			from, to := anywhere(), anywhere()
			b.MoveTo(anywhere())
			b.CurveTo(anywhere(), anywhere(), anywhere())
			b.Path(style)
			b.MoveTo(from)
			b.CornerTo(pt(from.X, to.Y), to, 8)
			b.Path(style)
			style.Fill = red
			b.Box(scene.XYWH(to.X, to.Y, r.Float32()*90, r.Float32()*40), r.Float32()*20, style)
			b.Text(label("Quality jog", from))
		}
	})
}

// Panning and the bands of a PNG both rely on this.
func TestAPartLooksAsItDoesInTheWhole(t *testing.T) {
	r, p := rand.New(rand.NewPCG(1, 2)), paint.New()
	for round := range 100 {
		s, view := randomScene(r), paint.View{X: 30, Y: 30, Scale: []float64{0.05, 0.3, 0.77, 1, 3}[round%5]}
		whole := image.NewRGBA(image.Rect(0, 0, 200, 200))
		p.Scene(whole, s, view)
		part := image.NewRGBA(image.Rect(r.IntN(200), r.IntN(200), r.IntN(200), r.IntN(200)))
		p.Scene(part, s, view)
		for i, got := range part.Pix {
			x, y := part.Rect.Min.X+i%part.Stride/4, part.Rect.Min.Y+i/part.Stride
			if want := whole.Pix[whole.PixOffset(x, y)+i%4]; max(got, want)-min(got, want) > 2 {
				t.Fatalf("round %d: pixel %d,%d of %v is %d, want %d", round, x, y, part.Rect, got, want)
			}
		}
	}
}
