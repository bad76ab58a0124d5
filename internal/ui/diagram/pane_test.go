package diagram

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"werkbaum/internal/filter"
	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
	"werkbaum/test/expect"
)

// grid is a plan far larger than the pane. Its leaves are called "column.row".
func grid(columns, rows int) string {
	var text strings.Builder
	text.WriteString("Root\n")
	for column := range columns {
		fmt.Fprintf(&text, "  - Column %d\n", column)
		for row := range rows {
			fmt.Fprintf(&text, "    - %d.%d (S)\n", column, row)
		}
	}
	return text.String()
}

func TestTheFirstViewIsReadableWithTheRootInSight(t *testing.T) {
	h := open(t, "")
	for _, text := range []string{shop, grid(20, 40), grid(1, 200), "Alone"} {
		for _, kind := range layout.Kinds() {
			for _, size := range []fyne.Size{{Width: 450, Height: 500}, {Width: 1200, Height: 300}} {
				h.Reset(nil)
				h.SetOptions("", kind, layout.Toggles{})
				h.setText(text)
				h.window.Resize(size)
				if !h.inSight(h.label(0)) || h.viewport.camera.zoom < leastReadable || h.viewport.camera.zoom > 1 {
					t.Errorf("%v in %v: the root is at %v, the zoom %v", kind, size, h.box(h.label(0)), h.viewport.camera.zoom)
				}
			}
		}
	}
}

func TestOnlyTheNewestPlanIsLaidOut(t *testing.T) {
	h := open(t, "")
	for i := range 10 {
		h.send(fmt.Sprint("Version", i))
	}
	if layouts := h.settle(); layouts != 2 {
		t.Errorf("%d layouts, want the one under way and the last", layouts)
	}
	h.wantShown("Version9")
}

func TestAnotherDocumentStartsAfresh(t *testing.T) {
	h := open(t, shop)
	home := h.viewport.camera
	h.SetEditable(false)
	h.clickAt(h.handle("Design"))
	h.Filters().Add(filter.Term{Kind: filter.Keyword, Text: "art"})
	h.viewport.pan(100, 50)
	h.Reset(nil)
	h.setText(shop)
	h.wantShown("Shop Design Logo Colours Pay Hosted Own Basket")
	if h.viewport.camera != home {
		t.Errorf("the camera is %v, want %v", h.viewport.camera, home)
	}
}

func TestTheCaretsNodeIsKeptInView(t *testing.T) {
	h := open(t, grid(20, 40))
	for _, label := range []string{"17.35", "17.36", "0.0", "19.39", "Root"} {
		h.moveCaret(label)
		h.wantSelected(label)
		if !h.inSight(label) {
			t.Errorf("%s is at %v", label, h.box(label))
		}
	}
	h.wantInPlace("Root", "Root", func() { h.moveCaret("1.1") })
}

func TestTheCaretOfANewerTextWaitsForItsLayout(t *testing.T) {
	h := open(t, grid(20, 40))
	h.moveCaret("3.39")
	h.wantInPlace("3.39", "3.39", func() {
		h.line++ // in the old text, the head of the next column
		h.setText(strings.Replace(h.text, "3.39 (S)\n", "3.39 (S)\n    - \n", 1))
	})
}

func TestAFoldedNodeTakesTheCaret(t *testing.T) {
	h := open(t, strings.Replace(shop, "Design", "> Design", 1))
	h.SetCaret(3)
	h.wantSelected("Design")
	h.press(fyne.KeyReturn)
	if h.wentTo != 3 {
		t.Errorf("went to line %d", h.wentTo)
	}
}

func TestEditsDoNotMakeTheViewJump(t *testing.T) {
	for _, kind := range layout.Kinds() {
		h := open(t, grid(20, 40))
		h.SetOptions("", kind, layout.Toggles{})
		h.settle()
		h.moveCaret("9.20")
		h.wantInPlace("9.20", "9.20!", func() { h.replace("9.20", "9.20!") })
		h.wantInPlace("9.20!", "9.20!", func() {
			h.line += 2
			h.replace("  - Column 2\n", "  - A new column with a long name\n    - Leaf\n  - Column 2\n")
		})
	}
}

func TestSomebodyElsesEditLeavesTheViewWhereItWasPut(t *testing.T) {
	h := open(t, grid(20, 40))
	h.moveCaret("0.5")
	h.viewport.jumpTo(h.viewport.centring(h.viewport.camera, h.shown.Nodes[h.find("12.20")].Box.Center()))
	h.wantInPlace("12.20", "12.20", func() {
		h.line++
		h.replace("    - 0.1 ", "    - A new line with a long label\n    - 0.1 ")
	})
	if h.replace("0.5", "0.5 typed"); !h.inSight("0.5 typed") {
		t.Error("typing did not bring the caret's node back")
	}
}

func TestFoldingAwayAllInSightShowsWhereItWent(t *testing.T) {
	h := open(t, grid(20, 80))
	h.viewport.jumpTo(h.viewport.centring(h.viewport.camera, h.shown.Nodes[h.find("12.60")].Box.Center()))
	h.Folds.By(plan.FoldAll)
	if h.settle(); h.viewport.blank() {
		t.Errorf("the pane looks at %v, the plan is at %v", h.viewport.visible(), h.shown.Bounds)
	}
}

func TestTheFocusMarkIsScrolledToWhenItMoves(t *testing.T) {
	h := open(t, grid(20, 40))
	h.replace("15.30", "15.30 !!!")
	if !h.inSight("15.30") || h.selection.Glows[h.find("15.30")] != view.GlowFocus {
		t.Errorf("the marked node is at %v", h.box("15.30"))
	}
	h.viewport.pan(1200, 600)
	if h.replace("Column 0", "First"); h.inSight("15.30") {
		t.Error("a mark that stayed was scrolled to")
	}
	if h.setText(strings.ReplaceAll(h.text, "Column", "Part")); h.inSight("15.30") {
		t.Error("a mark between two edits was scrolled to")
	}
}

func TestGlowsShowOnScreenOnly(t *testing.T) {
	h := open(t, strings.Replace(shop, "Design", "> Design", 1))
	plain := bytes.Clone(h.frame().Pix)
	h.SetFresh([]int{2, 99})
	h.SetFound([]int{6, 99})
	if want := []view.Glow{0, view.GlowFresh, view.GlowFound, 0, 0, 0}; !slices.Equal(h.selection.Glows, want) {
		t.Errorf("the glows are %v, want %v", h.selection.Glows, want)
	}
	if bytes.Equal(plain, h.frame().Pix) {
		t.Error("the glows are not painted")
	}
	h.SetFresh(nil)
	if h.SetFound(nil); !bytes.Equal(plain, h.frame().Pix) {
		t.Error("the glows stay")
	}
}

func TestItFollowsTheTheme(t *testing.T) {
	h := open(t, shop)
	fyne.CurrentApp().Settings().SetTheme(kit.Theme{Appearance: kit.AlwaysDark})
	h.Refresh()
	h.settle()
	at := h.at("Basket", 0.9, 0.6)
	want := layout.Colors(true).Status(h.shown.Plan.Facts[7].Effective).Fill
	if got := h.frame().RGBAAt(int(at.X), int(at.Y)); scene.Color(got) != want {
		t.Errorf("a node is %v, want %v", got, want)
	}
}

func TestTheWheelPansAndZoomsAtThePointer(t *testing.T) {
	h := open(t, grid(20, 40))
	at := h.middle("2.3")
	wheel := &fyne.ScrollEvent{PointEvent: fyne.PointEvent{Position: at}, Scrolled: fyne.NewDelta(0, 50)}
	h.modifiers = func() fyne.KeyModifier { return kit.Ctrl }
	if h.Scrolled(wheel); h.viewport.camera.zoom <= 1 || !within(h.middle("2.3"), at, 0.1) {
		t.Errorf("at a zoom of %v, the node moved from %v to %v", h.viewport.camera.zoom, at, h.middle("2.3"))
	}
	h.modifiers = kit.Modifiers
	wheel.Scrolled.DY = -25
	if h.Scrolled(wheel); h.middle("2.3").Y >= at.Y {
		t.Error("the wheel did not scroll down")
	}
	wheel.Scrolled.DY = -1e6
	if h.Scrolled(wheel); !h.inSight("2.39") {
		t.Error("the wheel scrolled the plan out of sight")
	}
}

func TestZoomCommands(t *testing.T) {
	h := open(t, grid(120, 40))
	h.Zoom.Fit()
	if !h.inSight("0.39") || !h.inSight("119.0") || h.minimap.Visible() {
		t.Error("the plan does not fit")
	}
	fit := h.viewport.camera.zoom
	for range 20 {
		h.Zoom.In()
	}
	if h.viewport.camera.zoom != 4 || h.viewport.blank() {
		t.Errorf("zoomed in to %v, on %v", h.viewport.camera.zoom, h.viewport.visible())
	}
	for range 20 {
		h.Zoom.Out()
	}
	if math.Abs(h.viewport.camera.zoom-fit) > 1e-9 {
		t.Errorf("zoomed out to %v, want %v", h.viewport.camera.zoom, fit)
	}
	if h.Zoom.Actual(); h.controls.percent.Text != "100%" {
		t.Errorf("the zoom reads %q", h.controls.percent.Text)
	}
}

func TestTheMinimapLeadsAnywhere(t *testing.T) {
	h := open(t, grid(20, 40))
	if h.viewport.pan(-10, -10); !h.minimap.Visible() {
		t.Fatal("there is no minimap")
	}
	h.minimap.MouseDown(button(fyne.Position(h.minimap.area().Max)))
	if !h.inSight("19.39") {
		t.Errorf("the last node is at %v", h.box("19.39"))
	}
	if h.SetMinimap(false); h.minimap.Visible() {
		t.Error("the minimap stays")
	}
}

func TestTheMinimapCoversNodesOnlyWhileItIsWanted(t *testing.T) {
	if h := open(t, grid(20, 2)); !h.minimap.Visible() {
		t.Error("there is no minimap where there is room for it")
	}
	h := open(t, grid(20, 40))
	if h.minimap.Visible() {
		t.Fatal("it covers nodes of the first view")
	}
	h.viewport.pan(-10, -10)
	h.minimap.MouseIn(nil)
	h.time.Advance(lingerTime)
	if h.runUntil("the moment to pass", func() bool { return !h.minimap.lingering.Running() }); !h.minimap.Visible() {
		t.Error("it has gone from under the pointer")
	}
	h.minimap.MouseOut()
	h.time.Advance(lingerTime)
	h.runUntil("it to go", func() bool { return !h.minimap.Visible() })
}

func TestASmallPaneHasNoMinimap(t *testing.T) {
	h := open(t, grid(20, 40))
	h.window.Resize(fyne.NewSize(555, 500))
	if h.viewport.pan(-10, -10); h.minimap.Visible() {
		t.Error("the minimap covers a small pane")
	}
}

// showTable shows the plan as a view would that is a table: a red header, and a blue side.
func (h *harness) showTable() {
	table := *h.shown.Picture
	table.Page, table.Header, table.Side, table.Options.View = true, 30, 50, "table"
	table.Nodes = slices.Clone(table.Nodes)
	for i := range table.Nodes {
		table.Nodes[i] = view.Node{Index: i, Box: scene.XYWH(0, float32(30+20*i), 2000, 20)}
	}
	parts := []view.Part{{Name: "heading", Box: scene.XYWH(0, 0, 2000, 30), Node: none}}
	table.Bounds = scene.XYWH(0, 0, 2000, float32(30+20*len(table.Nodes)))
	var b scene.Builder
	b.Box(scene.XYWH(0, 0, 50, table.Bounds.Height()), 0, scene.Style{Fill: scene.RGB(0x0000FF)})
	b.Box(parts[0].Box, 0, scene.Style{Fill: scene.RGB(0xFF0000)})
	drawn := view.Drawing{Scene: b.Scene(table.Bounds, scene.Color{}), Parts: parts}
	table.Draw = func(scene.Rect) view.Drawing { return drawn }
	next := *h.shown
	next.Picture, next.scenes = &table, sceneCache{}
	h.show(&next)
}

func TestTheHeaderAndSideOfAPageStayPut(t *testing.T) {
	h := open(t, grid(10, 10))
	h.showTable()
	h.viewport.pan(-300, -500)
	frame := h.frame()
	if header, side, body := frame.RGBAAt(400, barHeight+15), frame.RGBAAt(25, 300), frame.RGBAAt(400, 300); header.G != 0 || side.R != 0 || body.G != 0xFF {
		t.Errorf("the header is %v, the side %v and the body %v", header, side, body)
	}
	if on := h.hitAt(fyne.NewPos(400, barHeight+15)); on.part == nil || on.node != none {
		t.Errorf("the header is hit as %v", on)
	}
	h.press(fyne.KeyEnd, fyne.KeyHome)
	if want := (camera{-300, barHeight, 1}); h.viewport.camera != want || h.minimap.Visible() {
		t.Errorf("on the first row the camera is %v, want %v", h.viewport.camera, want)
	}
	if h.viewport.pan(900, 900); h.viewport.camera != (camera{0, barHeight, 1}) {
		t.Errorf("the page scrolled past its corner, to %v", h.viewport.camera)
	}
}

func TestAnEmptyPlanSaysWhatToType(t *testing.T) {
	h := open(t, "%% nothing yet\n")
	h.press(fyne.KeyDown, fyne.KeyEnd, fyne.KeySpace, fyne.KeyReturn)
	h.Zoom.In()
	h.Zoom.Fit()
	h.tap(h.hint, h.hint, "Start with")
	if len(h.shown.Nodes) != 6 || h.hint.Visible() || !strings.HasSuffix(h.text, "\n%% nothing yet\n") {
		t.Errorf("the text is %q", h.text)
	}
	if h.setText("---\ntitle: Garden\n---\n- Fence"); !h.hint.Visible() || !strings.Contains(words(h.hint), "ends the tree") {
		t.Errorf("the hint is %q", words(h.hint))
	}
	if h.setText("[-] Gone"); !h.hint.Visible() || !strings.Contains(words(h.hint), "discarded") {
		t.Errorf("the hint is %q", words(h.hint))
	}
}

func TestWhenDrawnWaitsForTheLatestPlanOrForItsDocumentToGo(t *testing.T) {
	h := open(t, shop)
	var shown []string
	note := func() { shown = append(shown, h.shown.Plan.Tree.Title()) }
	h.WhenDrawn(note)
	h.send("First")
	h.send("Second")
	h.WhenDrawn(note)
	h.settle()
	h.send("Third")
	h.WhenDrawn(note)
	h.Reset(nil)
	h.settle()
	expect.Alike(t, shown, []string{"Shop", "Second", "Second"})
}
