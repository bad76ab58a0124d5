package handout_test

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"werkbaum/internal/calendar"
	"werkbaum/internal/export"
	"werkbaum/internal/handout"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/view"
	"werkbaum/test/plangen"
)

func draw(text string, o handout.Options) handout.Handout {
	o.Today = calendar.On(2030, 3, 4)
	return handout.Draw(plan.Analyze(notation.Parse(text)), o)
}

func texts(s *scene.Scene) (all []string) {
	for _, shape := range s.All() {
		if shape.Kind() == scene.KindText {
			all = append(all, s.Text(shape).String)
		}
	}
	return all
}

func written(t *testing.T, write export.Writer, h handout.Handout) []byte {
	t.Helper()
	var file bytes.Buffer
	if _, err := write(t.Context(), &file, h.Scene, export.Options{}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestEachViewHasAHeadingNumbersAndOnlyItsOwnMarks(t *testing.T) {
	for name, mark := range map[string]string{"diagram": "Planned", "tasks": "Planned", "timeline": "Ready"} {
		got := texts(draw("Roof\n  - [-] Moss\n  - [ ] Tiles (S)", handout.Options{Options: view.Options{View: name}, Title: "Week 12", Numbers: true}).Scene)
		for _, want := range []string{"Week 12", "4 Mar 2030", "1.2 Tiles", mark} {
			if !slices.Contains(got, want) {
				t.Errorf("%s lacks %q: %q", name, want, got)
			}
		}
		for _, unused := range []string{"Done", "Discarded", "Waiting", "Depends on", "Link"} {
			if slices.Contains(got, unused) {
				t.Errorf("%s explains %q", name, unused)
			}
		}
	}
}

func TestNoHintAsksForABreakdown(t *testing.T) {
	const text = "Roof\n  - [ ] Tiles (XL)"
	warns := func(s *scene.Scene) (found bool) {
		for _, shape := range s.All() {
			found = found || shape.Style().Stroke == layout.Colors(false).Warning
		}
		return found
	}
	if !warns(view.Build(plan.Analyze(notation.Parse(text)), view.Options{}).Whole().Scene) || warns(draw(text, handout.Options{}).Scene) {
		t.Error("the hint belongs on the screen, and only there")
	}
}

func TestFittedNodesAreOnTheSheetAndApart(t *testing.T) {
	plans := []string{"", "One", "A\nB\nC", "Flat\n" + strings.Repeat("  | Leaf\n", 150), strings.Repeat("Root\n  - Leaf\n", 60)}
	for seed := range uint64(12) {
		plans = append(plans, plangen.Realistic(20+25*int(seed), seed, true), plangen.Random(seed, 80))
	}
	for i, text := range plans {
		var o handout.Options
		o.FitTo(export.Papers()[i%len(export.Papers())])
		h := draw(text, o)
		if !slices.Contains(o.Sheets, h.Scene.Bounds().Max) {
			t.Fatalf("plan %d: the sheet is %v", i, h.Scene.Bounds())
		}
		inside := h.Scene.Bounds().Grow(1 - o.Margin)
		for at, n := range h.Picture.Nodes {
			if box := h.Place.Rect(n.Box); !inside.Contains(box.Min) || !inside.Contains(box.Max) {
				t.Fatalf("plan %d: %v is in the margin", i, box)
			}
			if slices.ContainsFunc(h.Picture.Nodes[:at], func(other view.Node) bool { return other.Box.Overlaps(n.Box) }) {
				t.Fatalf("plan %d: node %d overlaps another", i, at)
			}
		}
	}
}

func TestATimelineTakesTheShapeOfItsSheet(t *testing.T) {
	o := handout.Options{Options: view.Options{View: "timeline"}}
	o.FitTo(export.A4)
	if points := draw("Roof\n"+strings.Repeat("  - [ ] Tiles (S)\n", 36), o).Points(); points < 8 {
		t.Errorf("labels have %.1f pt", points)
	}
}

func TestSixBranchesFitA4AtSevenPoints(t *testing.T) {
	text := "Office move\n"
	for branch := range 6 {
		text += fmt.Sprintf("  - [ ] Branch %d (L) @anna\n", branch) + strings.Repeat("    - [ ] Change address at register (S)\n", 6)
	}
	var o handout.Options
	o.FitTo(export.A4)
	pdf := written(t, export.PDF, draw(text, o))
	if _, err := exec.LookPath("pdftohtml"); err != nil {
		t.Skip(err)
	}
	cmd := exec.CommandContext(t.Context(), "pdftohtml", "-xml", "-zoom", "3", "-stdout", "-", "out")
	cmd.Dir, cmd.Stdin = t.TempDir(), bytes.NewReader(pdf)
	out, err := cmd.Output()
	label := regexp.MustCompile(`font="(\d+)">Change address`).FindSubmatch(out)
	if err != nil || label == nil || bytes.Count(out, []byte("<page ")) != 1 || !bytes.Contains(out, []byte(`"2525"`)) {
		t.Fatalf("not one A4 page with the label (%v): %.400s", err, out)
	}
	size, _ := strconv.Atoi(string(regexp.MustCompile(`id="` + string(label[1]) + `" size="(\d+)"`).FindSubmatch(out)[1]))
	if size < 3*7 {
		t.Errorf("labels have %.1f pt", float64(size)/3)
	}
}

func TestLinksAndDescriptionsReachTheFiles(t *testing.T) {
	h := draw("Plan\n  - Read https://example.org/ü?a=1&b=\"2\n    \" Ask <b>about</b> chapter 3.", handout.Options{})
	svg, pdf := string(written(t, export.SVG, h)), string(written(t, export.PDF, h))
	for _, want := range []string{`<a href="https://example.org/%C3%BC?a=1&amp;b=&#34;2"`, "<title>Ask &lt;b&gt;about&lt;/b&gt; chapter 3.</title>"} {
		if !strings.Contains(svg, want) {
			t.Errorf("the SVG lacks %s", want)
		}
	}
	if !strings.Contains(pdf, `/URI (https://example.org/%C3%BC?a=1&b="2)`) {
		t.Error("the PDF lacks the link")
	}
	for _, address := range []string{"javascript:alert(1)", "file:///etc/passwd", "data:text/html,x", " https://example.org", "https:x", "//example.org"} {
		if link := export.WebLink(address); link != "" {
			t.Errorf("%q became a link", link)
		}
	}
}

func TestATransparentPNGKeepsItsColours(t *testing.T) {
	img, err := png.Decode(bytes.NewReader(written(t, export.PNG, draw("Roof", handout.Options{Transparent: true}))))
	if err != nil {
		t.Fatal(err)
	}
	edges := 0
	for x := range img.Bounds().Dx() { // through the title
		if c := color.NRGBAModel.Convert(img.At(x, 44)).(color.NRGBA); 100 < c.A && c.A < 200 && x < 80 {
			if edges++; c.B < layout.Colors(false).Text.B-4 {
				t.Errorf("an edge of the title is %v", c)
			}
		}
	}
	if _, _, _, alpha := img.At(0, 0).RGBA(); alpha != 0 || edges == 0 {
		t.Errorf("the corner has an alpha of %d, and the title %d soft edges", alpha, edges)
	}
}
