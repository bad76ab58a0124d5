package export_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"werkbaum/internal/export"
	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

var (
	white, dark = scene.RGB(0xFFFFFF), scene.RGB(0x243447)
	pictures    = []string{"svg", "png", "pdf"}
	writers     = map[string]export.Writer{"svg": export.SVG, "png": export.PNG, "pdf": export.PDF}
)

func pt(x, y float32) scene.Point { return scene.Point{X: x, Y: y} }

func addLabel(b *scene.Builder, text string, at scene.Point) {
	font := scene.Font{Size: 14}
	b.Text(scene.Text{At: at, String: text, Width: typeset.Width(text, font), Font: font, Color: dark})
}

// labelled is a scene of the given size with a label every 30 units.
func labelled(width, height float32, labels ...string) *scene.Scene {
	var b scene.Builder
	for i, label := range labels {
		addLabel(&b, label, pt(10, float32(20+30*i)))
	}
	return b.Scene(scene.XYWH(0, 0, width, height), white)
}

// sampler has one of every kind of shape, and does not begin at the origin.
func sampler() *scene.Scene {
	var b scene.Builder
	b.Box(scene.XYWH(-30, -10, 100, 50), 8, scene.Style{Fill: scene.RGB(0xFADDE4), Stroke: dark, Width: 6})
	b.Circle(pt(110, 20), 25, scene.Style{Fill: scene.Color{G: 0x80, A: 0x80}})
	b.MoveTo(pt(-20, 60))
	b.CornerTo(pt(-20, 140), pt(60, 140), 30)
	b.Path(scene.Style{Stroke: dark, Width: 8})
	b.Line(pt(20, 70), pt(140, 70), scene.Style{Stroke: dark, Width: 8, Dash: scene.Dash{On: 30, Off: 20}})
	b.Line(pt(20, 100), pt(130, 100), scene.Style{Stroke: dark, Width: 14, Dash: scene.Dash{Off: 25}})
	b.MoveTo(pt(90, 120))
	b.LineTo(pt(150, 140))
	b.LineTo(pt(90, 160))
	b.Close()
	b.Path(scene.Style{Fill: scene.RGB(0xB45309)})
	return b.Scene(scene.XYWH(-40, -20, 200, 200), scene.RGB(0xEEEEDD))
}

// options are export.Options with the name of a format.
type options struct {
	Format, Title string
	Scale         float64
	Paper         export.Paper
	Progress      func(float64)
}

func picture(ctx context.Context, w io.Writer, s *scene.Scene, o options) (export.Result, error) {
	return writers[o.Format](ctx, w, s, export.Options{Scale: o.Scale, Paper: o.Paper, Title: o.Title, Progress: o.Progress})
}

func write(t *testing.T, s *scene.Scene, o options) ([]byte, export.Result) {
	t.Helper()
	var file bytes.Buffer
	result, err := picture(t.Context(), &file, s, o)
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes(), result
}

// through pipes a file through an independent program, which must not complain.
func through(t *testing.T, file []byte, program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(file), &complaints
	out, err := cmd.Output()
	if err != nil || strings.Contains(complaints.String(), "Syntax") {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return out
}

func rendered(t *testing.T, s *scene.Scene, format string, scale float64) *image.RGBA {
	t.Helper()
	file, _ := write(t, s, options{Format: format, Scale: scale})
	switch format {
	case "svg":
		file = through(t, file, "rsvg-convert")
	case "pdf":
		file = through(t, file, "pdftoppm", "-png", "-r", "96", "-")
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	img := image.NewRGBA(decoded.Bounds())
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	return img
}

// unlike counts the channels of pixels that differ by more than a tolerance.
func unlike(t *testing.T, got *image.RGBA, s *scene.Scene, scale float64, tolerance uint8) (count int) {
	t.Helper()
	bounds := s.Bounds()
	want := image.NewRGBA(image.Rect(0, 0, int(float64(bounds.Width())*scale), int(float64(bounds.Height())*scale)))
	if got.Rect != want.Rect {
		t.Fatalf("the picture is %v, want %v", got.Rect, want.Rect)
	}
	paint.New().Scene(want, s, paint.View{X: -float64(bounds.Min.X) * scale, Y: -float64(bounds.Min.Y) * scale, Scale: scale})
	for i, a := range got.Pix {
		if b := want.Pix[i]; max(a, b)-min(a, b) > tolerance {
			count++
		}
	}
	return count
}

func TestOtherRenderersShowWhatTheScreenShows(t *testing.T) {
	for _, format := range pictures {
		t.Run(format, func(t *testing.T) {
			if count := unlike(t, rendered(t, sampler(), format, 2), sampler(), 2, 100); count > 200 {
				t.Errorf("%d values differ", count)
			}
		})
	}
}

func TestPNGHasNoSeamsBetweenBands(t *testing.T) {
	if count := unlike(t, rendered(t, sampler(), "png", 8), sampler(), 8, 2); count > 0 {
		t.Errorf("%d values differ", count)
	}
}

func TestPDFDrawsFallbackTextWhereTheScreenDoes(t *testing.T) {
	s := labelled(200, 100, "计划 😀", "हिन्दी", "مرحبا")
	text := unlike(t, rendered(t, labelled(200, 100), "png", 4), s, 4, 128)
	if count := unlike(t, rendered(t, s, "pdf", 4), s, 4, 128); count > text/5 {
		t.Errorf("%d values differ, and the text has %d", count, text)
	}
}

func TestPDFHoldsEachOutlineOnce(t *testing.T) {
	const marks = 50_000
	s := labelled(200, 100, "a"+strings.Repeat("\u0363", marks))
	var before, after runtime.MemStats
	write(t, labelled(200, 100, "a\u0363"), options{Format: "pdf"}) // loads the fonts
	runtime.ReadMemStats(&before)
	write(t, s, options{Format: "pdf"})
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / marks; each > 1500 {
		t.Errorf("each mark takes %d bytes", each)
	}
}

func TestSVGKeepsTextAsText(t *testing.T) {
	const markup = `</text><script>alert("&'")</script>]]>`
	file, _ := write(t, labelled(300, 100, markup, "a\x00b\uFFFEc\xff  计划 😀"), options{Format: "svg", Title: markup, Scale: 2})
	type document struct {
		Width   string   `xml:"width,attr"`
		ViewBox string   `xml:"viewBox,attr"`
		Title   string   `xml:"title"`
		Texts   []string `xml:"text"`
	}
	var got document
	if err := xml.Unmarshal(file, &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(document{"600", "0 0 300 100", markup, []string{markup, "a b\uFFFDc\uFFFD  计划 😀"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestPDFIsSearchable(t *testing.T) {
	labels := []string{`Zürich (a\b) Привет`, "发布计划", "हिन्दी में योजना", "Ship 🚀 now", "שלום עולם", "مرحبا بالعالم", "Tick ✓ →"}
	file, _ := write(t, labelled(300, 300, labels...), options{Format: "pdf", Title: "Plan 🚀"})
	text := string(through(t, file, "pdftotext", "-", "-"))
	for _, label := range labels {
		if !strings.Contains(text, label) {
			t.Errorf("%q is not in %q", label, text)
		}
	}
}

func TestTilesLoseNoLabel(t *testing.T) {
	var b scene.Builder
	var labels []string
	for i := range 400 {
		labels = append(labels, fmt.Sprintf("%03d", i)) // narrower than the overlap, so whole on some page
		addLabel(&b, labels[i], pt(float32(i*5), float32(20+i%40*37)))
	}
	s := b.Scene(scene.XYWH(0, 0, 2030, 3000), white)
	for paper, size := range map[export.Paper]string{export.A4: "(A4)", export.Letter: "(letter)"} {
		file, result := write(t, s, options{Format: "pdf", Paper: paper})
		text := string(through(t, file, "pdftotext", "-", "-"))
		for _, want := range append(labels, "A1", "C2", "6 / 6") {
			if !strings.Contains(text, want) {
				t.Errorf("%s: %q is missing", paper, want)
			}
		}
		if info := string(through(t, file, "pdfinfo", "-")); result.Pages != 6 || !strings.Contains(info, size) {
			t.Errorf("%s: %d pages, want the 6 that are not blank\n%s", paper, result.Pages, info)
		}
	}
}

func TestLargePicturesAreScaledNotCropped(t *testing.T) {
	var b scene.Builder
	b.Box(scene.XYWH(0, 39_990, 20, 10), 0, scene.Style{Fill: dark})
	s := b.Scene(scene.XYWH(0, 0, 20, 40_000), white)
	for format, want := range map[string]float64{"png": 0.8, "pdf": 0.48} {
		t.Run(format, func(t *testing.T) {
			if _, result := write(t, s, options{Format: format}); !result.Reduced || result.Scale != want {
				t.Errorf("got %+v, want a scale of %v", result, want)
			}
			if img := rendered(t, s, format, 1); img.RGBAAt(4, img.Rect.Max.Y-3).R != dark.R {
				t.Error("the last shape is missing")
			}
		})
	}
}

func TestUnreadablePicturesAreRefusedWithAScaleThatWorks(t *testing.T) {
	s := labelled(20, 2_000_000)
	for _, o := range []options{{Format: "png"}, {Format: "pdf", Paper: export.A4, Scale: 2}} {
		var file bytes.Buffer
		_, err := picture(t.Context(), &file, s, o)
		tooLarge, ok := errors.AsType[*export.TooLargeError](err)
		if !ok || file.Len() > 0 || tooLarge.Fits == 0 {
			t.Fatalf("%s: %v, with %d bytes written", o.Format, err, file.Len())
		}
		o.Scale = tooLarge.Fits
		if _, result := write(t, s, o); result.Reduced {
			t.Errorf("%s: reduced again", o.Format)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for want, o := range map[error]options{
		export.ErrPaper: {Format: "pdf", Paper: "a0"},
		export.ErrScale: {Format: "png", Scale: math.NaN()},
	} {
		if _, err := picture(t.Context(), io.Discard, sampler(), o); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestProgressAndCancelling(t *testing.T) {
	s := labelled(1000, 4300, slices.Repeat([]string{"Label"}, 5000)...)
	for _, format := range pictures {
		var reports []float64
		write(t, s, options{Format: format, Progress: func(done float64) { reports = append(reports, done) }})
		if len(reports) < 2 || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
			t.Errorf("%s: progress %v", format, reports)
		}

		ctx, cancel := context.WithCancel(t.Context())
		var last float64
		_, err := picture(ctx, io.Discard, s, options{Format: format, Progress: func(done float64) { last = done; cancel() }})
		if !errors.Is(err, context.Canceled) || last == 1 {
			t.Errorf("%s: %v at %v", format, err, last)
		}
		cancel()
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	reader, closed := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	for _, format := range pictures {
		if _, err := picture(t.Context(), closed, sampler(), options{Format: format}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: %v", format, err)
		}
	}
}
