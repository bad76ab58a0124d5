package e2e

import (
	"image"
	"image/color"
	"strings"
	"syscall"
	"testing"

	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/view"
)

// openDiagram opens the document "Move" with the diagram alone.
func openDiagram(t *testing.T, text string) diagramWindow {
	d := start(t)
	w := diagramWindow{openOn(d, "Move", text), d}
	w.Press("ctrl+shift+t")
	return w
}

// places waits until a text is stored and drawn, and tells where its nodes are.
// Its root must be the only skeleton, whose colour shows where the picture is.
func (w diagramWindow) places(text string) map[string]image.Rectangle {
	w.desk.WaitStored("Move", text)
	picture, places := view.Build(plan.Analyze(notation.Parse(text)), view.Options{}), map[string]image.Rectangle{}
	w.desk.Wait("the picture of the text", func() bool {
		root := picture.Nodes[0].Box.Min
		origin := w.node(notation.StatusSkeleton).Min.Sub(image.Pt(int(root.X)+1, int(root.Y)+1))
		screen := w.Screenshot()
		for i, n := range picture.Nodes {
			box := image.Rect(int(n.Box.Min.X), int(n.Box.Min.Y), int(n.Box.Max.X), int(n.Box.Max.Y)).Add(origin)
			places[picture.Source(i).Label] = box
			facts := &picture.Plan.Facts[n.Index]
			for _, x := range []int{box.Min.X + 16, box.Max.X - 40} {
				pixel := color.NRGBAModel.Convert(screen.At(x, box.Min.Y+4))
				if facts.Needed && pixel != layout.Colors(false).Status(facts.Effective).Fill && pixel != layout.Colors(true).Status(facts.Effective).Fill {
					return false
				}
			}
		}
		return true
	})
	return places
}

func centre(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Div(2) }

func handleOf(box image.Rectangle) image.Point { return image.Pt(box.Max.X+17, centre(box).Y) }

func (w diagramWindow) click(button int, at image.Point) { w.Click(button, at.X, at.Y) }

func (w diagramWindow) drag(from, to image.Point) { w.Drag(from.X, from.Y, to.X, to.Y) }

func (w diagramWindow) holding(key string, do func()) {
	w.desk.Xdotool("keydown", key)
	do()
	w.desk.Xdotool("keyup", key)
}

func TestAPlanIsBuiltByKeyboardInTheDiagram(t *testing.T) {
	w := openDiagram(t, "")
	w.Type("[~] Office move @anna\n")
	w.Press("ctrl+shift+Return")
	w.Type("Sign leaze (S)\n")
	w.Press("F2")
	w.Type("Sign lease")
	w.Press("ctrl+Return") // confirms too
	w.Type("Transport")
	w.Press("ctrl+Return")
	w.Type("Movers\t")
	w.Press("ctrl+Return")
	w.Type("Van\n")
	w.Command("Add Dependency")
	w.Type("sign\n")
	w.Press("alt+Return", "Down")
	w.Type("Book early.\t\t\t2\tben\n")
	w.Press("Escape")
	w.Command("Exactly One")
	w.Press("ctrl+shift+Up", "ctrl+k", "ctrl+Return", "Escape")
	want := "[~] Office move @anna\n  - #sign-lease: Sign lease (S)\n  - Transport\n    = [x] Movers\n" +
		"    = [x] Van @ben &days.2 :#sign-lease\n      \" Book early."
	w.desk.WaitFor("the plan", want, func() string { return strings.TrimSpace(w.desk.Run("", "docs", "cat", "Move")) })
}

func TestAPlanIsBuiltByMouseInTheDiagram(t *testing.T) {
	text := "[/] Move\n"
	w := openDiagram(t, text)
	w.Press("F4")
	for _, label := range []string{"Sign lease", "Cabling", "Printers"} {
		w.click(1, handleOf(w.places(text)["Move"]))
		w.Type("[ ] " + label + "\n")
		text += "  - [ ] " + label + "\n"
	}
	step := func(replacements ...string) map[string]image.Rectangle {
		text = strings.NewReplacer(replacements...).Replace(text)
		return w.places(text)
	}

	at := step()
	w.drag(handleOf(at["Cabling"]), centre(at["Sign lease"]))
	at = step("Sign lease", "#sign-lease: Sign lease", "Cabling", "Cabling :#sign-lease")

	w.MoveTo(centre(at["Sign lease"]).X, centre(at["Sign lease"]).Y)
	// A window that is starved of time takes the two clicks for single ones, and then copies the whole node.
	w.desk.Wait("the label to be edited", func() bool {
		w.desk.SetClipboard("nothing copied yet")
		w.desk.Xdotool("click", "--repeat", "2", "--delay", "20", "1")
		w.Press("ctrl+c")
		w.desk.Wait("a copy", func() bool { return w.desk.Clipboard("UTF8_STRING") != "nothing copied yet" })
		return w.desk.Clipboard("UTF8_STRING") == "Sign lease"
	})
	w.Type("The lease\n")
	at = step("Sign lease", "The lease")

	w.holding("shift", func() { w.drag(at["Printers"].Max.Add(image.Pt(60, 60)), centre(at["Cabling"])) })
	w.drag(centre(at["Printers"]), centre(at["The lease"]))
	at = step("  - [ ] Cabling", "    - [ ] Cabling", "  - [ ] Printers", "    - [ ] Printers")

	w.holding("ctrl", func() { w.click(1, centre(at["Cabling"])) }) // which leaves the other one
	w.click(3, centre(at["Printers"]))
	w.Press("Up", "Return")
	step("    - [ ] Printers\n", "")
}

func TestNodesAreCutAndPastedBetweenWindows(t *testing.T) {
	w := openTrip(t)
	w.Press("F6", "Home", "Down", "Down", "ctrl+shift+Down", "ctrl+x")
	w.desk.WaitStored("Trip", "Trip\n  - [~] Pack\n  - [ ] Route (S)\n")
	other := openOn(w.desk, "Shed", "Shed\n\t- Rake\n")
	other.Press("F6", "End", "ctrl+v")
	w.desk.WaitStored("Shed", "Shed\n\t- Rake\n\t- [x] Tent (S)\n\t- [/] Stove (S)\n")
	other.Press("ctrl+z")
	w.desk.WaitStored("Shed", "Shed\n\t- Rake\n")
}

func TestASignalKeepsTheLabelBeingTypedAndTheFolds(t *testing.T) {
	w := openTrip(t)
	w.node(notation.StatusDone)
	w.Press("F6", "Home", "Down", "Left", "End")
	w.desk.Wait("the children to go", func() bool { return w.patch(notation.StatusDone).Empty() })
	route := w.node(notation.StatusPlanned)
	w.Press("F2")
	w.Type("A way that is long enough to make its input grow far beyond the node")
	blank := image.NewUniform(w.Screenshot().At(route.Max.X+20, route.Max.Y+60))
	w.desk.Wait("the input to grow", func() bool { return differ(blank, w.Screenshot(), route.Add(image.Pt(route.Dx()+60, 0))) })
	w.Signal(syscall.SIGTERM)
	w.WaitExit()
	if text := w.desk.Run("", "docs", "cat", "Trip"); !strings.Contains(text, "[ ] A way that is long") {
		t.Errorf("the label is lost:\n%s", text)
	}
	w.Window = w.desk.Open("--doc", "Trip")
	if w.node(notation.StatusInProgress); !w.patch(notation.StatusDone).Empty() {
		t.Error("the branch is open again")
	}
}
