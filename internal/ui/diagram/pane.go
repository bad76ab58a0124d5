// Package diagram is the pane that shows a plan, in any of the views of package view.
//
// It holds no rule about documents and never touches the text: it is told the
// plan and the caret, and asks its Host for what the user wants. The selected
// node is always the caret's. Everything here belongs to the UI thread, except
// the work that the builder starts.
//
// Pane joins parts that each have one job:
//
//	builder    draws the latest plan on another goroutine, with its folds
//	viewport   where the pane looks; minimap and controls move it
//	selection  which nodes are selected, pointed at and glowing
//	surface    paints all that into a raster
//	mouse      tells clicks from drags; drag carries nodes
//	walker     moves the selection by keys
//	editor     turns what is asked for into edits of the text
package diagram

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/view"
)

const none = view.None

// Host is what the pane asks of the window. Lines are 1-based. New gives every
// function a default that does nothing.
type Host struct {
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
	// OnChord is offered the keys that the pane has no use for, and reports whether it took one.
	OnChord func(kit.Chord) bool
	// OnView asks for another view, by its name.
	OnView func(name string)
	// Post runs a function on the UI thread.
	Post func(func())
}

// Pane shows a plan.
type Pane struct {
	widget.BaseWidget
	Host
	*mouse

	shown     *picture // never nil
	builder   *builder
	viewport  *viewport
	selection *selection
	drag      *drag
	walker    *walker
	editor    *editor
	keys      command.List
	inMenu    int // the node of the shown plan whose menu was opened last

	surface  *surface
	card     *card
	bar      *topBar
	chips    *chipBar
	minimap  *minimap
	controls *controls
	hint     *sheet.Sheet
}

// New makes an empty pane, with the minimap on.
func New() *Pane { return newPane(clockwork.NewRealClock()) }

func newPane(clock clockwork.Clock) *Pane {
	p := &Pane{shown: blankPicture(), inMenu: none, hint: sheet.New(), Host: Host{
		OnSelect: func(int) {}, OnGoTo: func(int) {}, OnEdit: func(Edit) bool { return false },
		OnRefused: func(string) {}, OnNotice: func(string) {}, OnOpenLink: func(string) {},
		OnChord: func(kit.Chord) bool { return false }, OnView: func(string) {}, Post: kit.Post,
	}}
	p.builder = newBuilder(&p.Host, p.shown, p.show)
	p.viewport = newViewport(p.shown.Picture, p.looked)
	p.selection = newSelection(p.shown, p.repaint)
	p.drag = &drag{viewport: p.viewport, clock: clock, repaint: p.repaint}
	p.mouse = &mouse{pane: p, viewport: p.viewport, drag: p.drag, clock: clock, modifiers: kit.Modifiers}
	p.walker = &walker{viewport: p.viewport, selection: p.selection, visit: p.visit, toggleFold: p.toggleFold}
	p.editor = &editor{host: &p.Host}
	p.surface = newSurface(p.viewport, p.selection, p.drag)
	p.card, p.bar, p.chips = newCard(p), newTopBar(p), newChipBar(p)
	p.minimap = newMinimap(p.viewport, p.keepKeyboard)
	p.controls = newControls(p.ZoomOut, p.ZoomActual, p.ZoomIn, p.Fit)
	p.viewport.covers = []fyne.CanvasObject{p.controls, p.minimap}
	p.keys = p.newKeys()
	p.ExtendBaseWidget(p)
	return p
}

// SetPlan shows a plan, which was parsed from text. It returns at once; of
// several plans that come while one is laid out, only the last is.
//
// SetCaret, SetFound and SetFresh speak of the latest plan. While the text is
// ahead of it, hold them back, and call them again after SetPlan.
func (p *Pane) SetPlan(analyzed *plan.Plan, text string) { p.builder.setPlan(analyzed, text) }

// Reset says that the next plan is another document's. It gets a first view, without a filter.
func (p *Pane) Reset() {
	p.builder.reset()
	p.card.Hide()
}

// SetCaret marks the node of a line and keeps it in view.
func (p *Pane) SetCaret(line int) {
	latest := p.builder.latest
	if latest == nil || latest.caretLine == line {
		return
	}
	latest.caretLine = line
	if latest == p.shown.edition && p.selection.followCaret() {
		p.selection.unmark()
		p.card.Hide()
		p.viewport.reveal(p.selection.Selected)
		p.enlargeMatch()
	}
}

// SetFound marks the nodes of the lines on which a search has matches.
func (p *Pane) SetFound(lines []int) {
	if latest := p.builder.latest; latest != nil {
		latest.found = lines
		if p.selection.markGlows() {
			p.enlargeMatch()
		}
	}
}

// enlargeMatch makes the caret's node readable if a search has led there.
func (p *Pane) enlargeMatch() {
	if p.selection.caretIsOnMatch() {
		p.viewport.revealReadably(p.selection.Selected)
	}
}

// SetFresh gives the yellow glow to some nodes of the plan.
func (p *Pane) SetFresh(nodes []int) {
	if latest := p.builder.latest; latest != nil {
		latest.fresh = nodes
		p.selection.markGlows()
	}
}

// SetEditable says whether the text may be changed. If not, dragging a node
// pans, and no edit is offered.
func (p *Pane) SetEditable(editable bool) {
	if p.editor.allowed != editable {
		p.editor.allowed = editable
		p.cancelGesture()
		p.arrangeHint()
	}
}

// SetOptions chooses the view by its name, the diagram's layout and the toggles.
func (p *Pane) SetOptions(name string, kind layout.Kind, toggles layout.Toggles) {
	p.builder.configure(func(o *view.Options) { o.View, o.Kind, o.Toggles = name, kind, toggles })
}

// Options returns what exports the plan as the pane shows it: with its view,
// theme, toggles, folds and filter.
func (p *Pane) Options() view.Options {
	options := p.builder.optionsInUse()
	options.Width = 0
	return options
}

// HasSelection reports whether the caret is on a node that the pane shows.
func (p *Pane) HasSelection() bool { return p.selection.Selected != none }

// Settled reports whether the pane shows the latest text, so that its nodes can be acted on.
func (p *Pane) Settled() bool {
	return p.builder.latest != nil && p.builder.latest.plan.Tree == p.shown.Plan.Tree
}

// ZoomIn enlarges the picture by a step.
func (p *Pane) ZoomIn() { p.viewport.zoomTo(largerZoom(p.viewport.goal.zoom), p.selection.Selected) }

// ZoomOut shrinks the picture by a step.
func (p *Pane) ZoomOut() { p.viewport.zoomTo(smallerZoom(p.viewport.goal.zoom), p.selection.Selected) }

// ZoomActual shows the picture at 100 %.
func (p *Pane) ZoomActual() { p.viewport.zoomTo(1, p.selection.Selected) }

// Fit shows the whole picture, or the whole width of a page.
func (p *Pane) Fit() { p.viewport.fit() }
