package e2e

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/test/desktop"
)

// Every node has a status of its own, so its colour tells where it is.
const trip = `Trip
  - [~] Pack
    - [x] Tent (S)
    - [/] Stove (S)
  - [ ] Route (S)
`

// diagramWindow finds nodes on the screen.
type diagramWindow struct {
	*desktop.Window
	desk *desktop.Desktop
}

func openTrip(t *testing.T) diagramWindow {
	d := start(t)
	return diagramWindow{openOn(d, "Trip", trip), d}
}

// patch is the rectangle around the fill of a status, in either theme.
func (w diagramWindow) patch(status notation.Status) (found image.Rectangle) {
	screen := w.Screenshot()
	light, dark := layout.Colors(false).Status(status).Fill, layout.Colors(true).Status(status).Fill
	const shortestRun = 16 // the edges of letters come in all colours
	for y := range screen.Bounds().Dy() {
		for x, run := 0, 0; x < screen.Bounds().Dx(); x++ {
			if pixel := color.NRGBAModel.Convert(screen.At(x, y)); pixel != light && pixel != dark {
				run = 0
			} else if run++; run >= shortestRun {
				found = found.Union(image.Rect(x+1-run, y, x+1, y+1))
			}
		}
	}
	return found
}

// node waits until the node with a status is on the screen and at rest.
func (w diagramWindow) node(status notation.Status) (box image.Rectangle) {
	w.desk.Wait("the node that is "+status.String(), func() bool {
		before := box
		box = w.patch(status)
		return !box.Empty() && box == before
	})
	return box
}

func (w diagramWindow) middle(status notation.Status) (x, y int) {
	box := w.node(status)
	return (box.Min.X + box.Max.X) / 2, (box.Min.Y + box.Max.Y) / 2
}

func (w diagramWindow) dragOnto(from, to notation.Status) {
	fromX, fromY := w.middle(from)
	toX, toY := w.middle(to)
	w.Drag(fromX, fromY, toX, toY)
}

func TestAClickInTheDiagramLeadsToTheLine(t *testing.T) {
	w := openTrip(t)
	x, y := w.middle(notation.StatusDone)
	w.Click(1, x, y)
	w.Press("Down", "Return", "End")
	w.Type(" @li")
	w.desk.WaitStored("Trip", strings.Replace(trip, "Stove (S)", "Stove (S) @li", 1))
}

func TestTheFoldHandleFoldsAndLeavesTheText(t *testing.T) {
	w := openTrip(t)
	box := w.node(notation.StatusInProgress)
	w.Click(1, box.Min.X+15, box.Max.Y+4)
	w.desk.Wait("the children to go", func() bool { return w.patch(notation.StatusDone).Empty() })
	if after := w.node(notation.StatusInProgress); after.Min != box.Min {
		t.Errorf("the node jumped from %v to %v", box, after)
	}
	w.desk.WaitStored("Trip", trip)
	w.Click(1, box.Min.X+15, box.Max.Y+4)
	w.node(notation.StatusDone)
}

func TestTheMenuOfANodeAddsAChild(t *testing.T) {
	w := openTrip(t)
	x, y := w.middle(notation.StatusPlanned)
	w.Click(3, x, y)
	w.Press("a", "a", "Return")
	w.Type("Map\n")
	w.desk.WaitStored("Trip", trip+"    - Map\n")
}

func TestDraggingANodeMovesItInOneUndoStep(t *testing.T) {
	w := openTrip(t)
	w.dragOnto(notation.StatusInProgress, notation.StatusDone) // its own child, which is refused
	w.dragOnto(notation.StatusDone, notation.StatusPlanned)
	w.desk.WaitStored("Trip", "Trip\n  - [~] Pack\n    - [/] Stove (S)\n  - [ ] Route (S)\n    - [x] Tent (S)\n")
	w.Press("ctrl+z")
	w.desk.WaitStored("Trip", trip)
}

func TestKeysInTheDiagramOpenTheCardAndDelete(t *testing.T) {
	w := openTrip(t)
	w.node(notation.StatusDone)
	w.Press("F6", "Home", "Down", "Down")
	tent := w.node(notation.StatusDone)
	before := w.Screenshot()
	w.Press("space")
	w.desk.Wait("the card beside the node", func() bool {
		beside := image.Rect(tent.Max.X+40, tent.Min.Y, tent.Max.X+200, tent.Max.Y+100)
		return differ(before, w.Screenshot(), beside)
	})
	w.Press("Escape", "Delete")
	w.desk.WaitStored("Trip", strings.Replace(trip, "    - [x] Tent (S)\n", "", 1))
}

func TestTabInTheDiagramIndents(t *testing.T) {
	w := openTrip(t)
	w.node(notation.StatusDone)
	w.Press("F6", "End", "Tab")
	w.desk.WaitStored("Trip", strings.Replace(trip, "- [ ] Route", "  - [ ] Route", 1))
	w.Press("shift+Tab")
	w.desk.WaitStored("Trip", trip)
}

func differ(a, b image.Image, area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.At(x, y) != b.At(x, y) {
				return true
			}
		}
	}
	return false
}
