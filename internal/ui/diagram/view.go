// Package diagram is the pane that shows a plan as a diagram.
//
// It holds no rule about documents and never touches the text: it is told the
// plan and the caret, and reports what the user wants through callbacks. The
// selected node is always the caret's. Everything here belongs to the UI
// thread, except the work in build.go.
package diagram

import (
	"maps"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/layout"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/kit"
)

const none = layout.None

// Edit asks for a change of the text, as one undo step.
type Edit struct {
	Base  string // the text that the offsets refer to
	Edits []plain.Edit
	// Caret is where the caret goes, as an offset in the changed text, or KeepCaret.
	Caret int
	// Typing says that the user has to type there next, so the text pane takes the keyboard.
	Typing bool
}

// KeepCaret leaves the caret where it is.
const KeepCaret = -1

// View is the diagram pane. Lines are 1-based. New gives every callback a
// default that does nothing.
type View struct {
	widget.BaseWidget

	// OnSelect asks for the caret on a line. The keyboard stays in the diagram.
	OnSelect func(line int)
	// OnGoTo asks for the caret on a line, and the keyboard in the text pane.
	OnGoTo func(line int)
	// OnEdit makes an edit, or reports false if the text is not its Base or may not be changed.
	OnEdit func(Edit) bool
	// OnRefused says, in the user's language, why something was not done.
	OnRefused func(message string)
	// OnNotice tells of an edit whose effect may be out of sight.
	OnNotice func(message string)
	// OnOpenLink opens an http or https address.
	OnOpenLink func(address string)
	// OnChord is offered every key first, and reports whether it took it.
	OnChord func(kit.Chord) bool
	// Post runs a function on the UI thread. It is fyne.Do, which tests replace.
	Post func(func())

	clock     clockwork.Clock
	modifiers func() fyne.KeyModifier

	latest    *edition // nil until the document's first plan
	document  int      // counts the calls of Reset
	options   layout.Options
	folds     map[int]bool // those that the text does not hold, by node of the latest edition
	lensFolds map[int]bool // the same under the lens
	editable  bool

	building, outdated bool
	shown              *picture // never nil
	highlights         layout.Highlights
	current            int // the caret's node in the shown plan
	inMenu             int // the node of the shown plan whose menu was opened last
	held               int // the node that the next layout keeps in place

	viewport
	pointer  pointerState
	focused  bool
	surface  *surface
	card     *card
	people   *peopleBar
	minimap  *minimap
	controls *controls
	lensBand *kit.Button
	hint     *sheet
}

// edition is one version of the text, with what the window has said about it.
type edition struct {
	plan      *plan.Plan
	text      string
	caretLine int
	found     []int // lines
	fresh     []int // nodes
}

// New makes an empty pane, with the minimap on.
func New() *View {
	v := &View{
		OnSelect: func(int) {}, OnGoTo: func(int) {}, OnEdit: func(Edit) bool { return false },
		OnRefused: func(string) {}, OnNotice: func(string) {}, OnOpenLink: func(string) {},
		OnChord: func(kit.Chord) bool { return false },
		Post:    fyne.Do, clock: clockwork.NewRealClock(), modifiers: kit.Modifiers,
		shown: blankPicture(), current: none, inMenu: none, held: none,
		highlights: layout.Highlights{Selected: none, Pointed: none},
	}
	v.camera.zoom, v.goal.zoom = 1, 1
	v.surface, v.card, v.people, v.minimap = newSurface(v), newCard(v), newPeopleBar(v), newMinimap(v)
	v.controls, v.lensBand, v.hint = newControls(v), newLensBand(v), newSheet()
	v.ExtendBaseWidget(v)
	return v
}

// SetPlan shows a plan, which was parsed from text. It returns at once; of
// several plans that come while one is laid out, only the last is.
//
// SetCaret, SetFound and SetFresh speak of the latest plan. While the text is
// ahead of it, hold them back, and call them again after SetPlan.
func (v *View) SetPlan(p *plan.Plan, text string) {
	next := &edition{}
	if v.latest != nil {
		*next = *v.latest
		v.folds, v.lensFolds = carryFolds(v.folds, v.latest.plan, p), carryFolds(v.lensFolds, v.latest.plan, p)
	}
	next.plan, next.text = p, text
	v.latest = next
	v.rebuild()
}

// Reset says that the next plan is another document's. It gets a first view,
// without a lens and without the folds that were kept in memory.
func (v *View) Reset() {
	v.document++
	v.latest, v.folds, v.lensFolds, v.options.Lens, v.held = nil, nil, nil, layout.Lens{}, none
	v.card.Hide()
}

// SetCaret marks the node of a line and keeps it in view.
func (v *View) SetCaret(line int) {
	if v.latest == nil || v.latest.caretLine == line {
		return
	}
	v.latest.caretLine = line
	if v.latest == v.shown.edition && v.followCaret() {
		v.card.Hide()
		v.reveal(v.highlights.Selected)
	}
}

// SetFound marks the nodes of the lines on which a search has matches.
func (v *View) SetFound(lines []int) {
	if v.latest != nil {
		v.latest.found = lines
		v.markGlows()
	}
}

// SetFresh gives the yellow glow to some nodes of the plan.
func (v *View) SetFresh(nodes []int) {
	if v.latest != nil {
		v.latest.fresh = nodes
		v.markGlows()
	}
}

// SetEditable says whether the text may be changed. If not, dragging a node
// pans, its menu offers no edits, and folds are kept in memory.
func (v *View) SetEditable(editable bool) {
	if v.editable != editable {
		v.editable = editable
		v.cancelDrag()
		v.arrangeHint()
	}
}

// SetOptions chooses the layout and the toggles.
func (v *View) SetOptions(kind layout.Kind, toggles layout.Toggles) {
	if v.options.Kind != kind || v.options.Toggles != toggles {
		v.options.Kind, v.options.Toggles = kind, toggles
		v.rebuild()
	}
}

// Options returns what draws the latest plan as the pane shows it: with its
// theme, toggles, folds and lens.
func (v *View) Options() layout.Options {
	options := v.options
	options.Dark, options.Folds = kit.Dark(), maps.Clone(*v.activeFolds())
	return options
}

// HasSelection reports whether the caret is on a node that the diagram shows.
func (v *View) HasSelection() bool { return v.highlights.Selected != none }

// Settled reports whether the diagram shows the latest text, so that its nodes can be acted on.
func (v *View) Settled() bool {
	return v.latest != nil && v.latest.plan.Tree == v.shown.Plan.Tree
}
