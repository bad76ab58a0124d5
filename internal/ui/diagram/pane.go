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
//	mouse      tells clicks from drags; drag carries nodes, a dependency or a band
//	walker     moves the selection by keys
//	editor     turns what is asked for into edits of the text
//	label      types a label in place
//	planning   makes the forecasts that the card and Timeline need
//	card       tells all about the selected node and edits it; see Section
package diagram

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/layout"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/view"
)

const none = view.None

// Host is what the pane asks of the window. Lines are 1-based. New gives every
// function a default that does nothing.
type Host struct {
	// Text returns the text as it is now, which may be ahead of the latest plan.
	Text func() string
	// SelectedLines returns the first and the last line of the text's selection.
	SelectedLines func() (first, last int)
	// MenuRows returns the rows of the window's table for a right-click menu.
	MenuRows func(command.Place) command.List
	// OnUndo takes back the last edit.
	OnUndo func()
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
	Nodes    *Nodes
	Folds    *Folding
	Planning *Planning

	shown     *picture // never nil
	builder   *builder
	viewport  *viewport
	selection *selection
	drag      *drag
	walker    *walker
	editor    *editor
	typeahead *kit.Typeahead

	moreSections []func(*Section)

	surface   *surface
	label     *labelEditor
	card      *nodeCard
	bar       *topBar
	chips     *chipBar
	minimap   *minimap
	scrollbar *scrollbar
	controls  *controls
	hint      *sheet.Sheet
}

// New makes an empty pane, with the minimap on.
func New() *Pane { return newPane(clockwork.NewRealClock()) }

func newPane(clock clockwork.Clock) *Pane {
	p := &Pane{shown: blankPicture(), hint: sheet.New(), Host: Host{
		Text: func() string { return "" }, SelectedLines: func() (int, int) { return 0, 0 },
		MenuRows: func(command.Place) command.List { return nil }, OnUndo: func() {},
		OnSelect: func(int) {}, OnGoTo: func(int) {}, OnEdit: func(Edit) bool { return false },
		OnRefused: func(string) {}, OnNotice: func(string) {}, OnOpenLink: func(string) {},
		OnChord: func(kit.Chord) bool { return false }, OnView: func(string) {}, Post: kit.Post,
	}}
	p.typeahead = &kit.Typeahead{Widget: p, Ready: p.showsPresent}
	p.builder = newBuilder(&p.Host, p.shown, p.show, func() { p.typeahead.Replay(kit.CanvasOf(p)) })
	p.viewport = newViewport(p.shown.Picture, p.looked)
	p.selection = newSelection(p.shown, p.repaint)
	p.editor = &editor{host: &p.Host, focused: p.HasFocus}
	p.Nodes = &Nodes{host: &p.Host, editor: p.editor, selected: p.selected}
	p.Folds = &Folding{builder: p.builder, selection: p.selection, editor: p.editor}
	p.drag = &drag{viewport: p.viewport, clock: clock, repaint: p.repaint}
	handle := &handle{viewport: p.viewport, selection: p.selection, editor: p.editor}
	p.mouse = &mouse{pane: p, viewport: p.viewport, drag: p.drag, handle: handle, clock: clock, modifiers: kit.Modifiers}
	p.walker = &walker{viewport: p.viewport, selection: p.selection, visit: p.visit, toggleFold: p.Folds.toggle}
	p.surface = newSurface(p.viewport, p.selection, handle, p.drag)
	p.label = &labelEditor{Input: card.NewInput(clock), host: &p.Host, editor: p.editor, viewport: p.viewport, selection: p.selection, owner: p}
	p.label.OnTyped = p.label.place
	p.card = &nodeCard{viewport: p.viewport, selection: p.selection, clock: clock, write: p.writeCard, repaint: p.repaint}
	p.card.Card = card.New(p, card.NewInput(clock), p.typeahead, p.card.update)
	p.bar, p.chips, p.Planning = newTopBar(p), newChipBar(p), newPlanning(p, clock)
	p.minimap, p.scrollbar = newMinimap(p.viewport, p.keepKeyboard), newScrollbar(p.viewport, p.keepKeyboard)
	p.controls = newControls(p.ZoomOut, p.ZoomActual, p.ZoomIn, p.Fit)
	p.viewport.covers = []fyne.CanvasObject{p.controls, p.minimap}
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
// Its folds are kept in memory, which may be nil.
func (p *Pane) Reset(memory Memory) {
	p.builder.reset(memory)
	p.editor.document, p.editor.last = p.builder.document, target{}
	p.typeahead.Drop()
	p.Flush() // too late for the text, so what was typed goes to the clipboard
	p.card.Close()
}

// Leave is for when the window closes: it writes what is being typed, and saves the folds.
func (p *Pane) Leave() {
	p.Flush()
	p.builder.remember()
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
		p.card.Close()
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

// SetArrived marks the nodes of the lines that have just come from outside.
func (p *Pane) SetArrived(lines []int) {
	if latest := p.builder.latest; latest != nil && !slices.Equal(latest.arrived, lines) {
		latest.arrived = lines
		p.selection.markGlows()
	}
}

// SetFresh gives the yellow glow to some nodes of the plan.
func (p *Pane) SetFresh(nodes []int) {
	if latest := p.builder.latest; latest != nil {
		latest.fresh = nodes
		p.selection.markGlows()
	}
}

// SetDiffering marks the nodes of the plan that differ from their tickets.
func (p *Pane) SetDiffering(nodes []int) {
	if latest := p.builder.latest; latest != nil {
		latest.differing = nodes
		p.selection.markGlows()
	}
}

// SetEditable says whether the text may be changed. If not, dragging a node
// pans, and no edit is offered.
func (p *Pane) SetEditable(editable bool) {
	if p.editor.allowed != editable {
		p.editor.allowed = editable
		p.Flush()
		p.card.update()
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
	options.Width, options.Today, options.End50, options.End85 = 0, 0, 0, 0
	return options
}

// HasSelection reports whether the caret is on a node that the pane shows.
func (p *Pane) HasSelection() bool { return p.selection.Selected != none }

// Settled reports whether the pane shows the latest text, so that its nodes can be acted on.
func (p *Pane) Settled() bool {
	return p.builder.latest != nil && p.builder.latest.plan.Tree == p.shown.Plan.Tree
}

// showsPresent reports whether there is nothing left to draw, so that a key means what the user sees.
func (p *Pane) showsPresent() bool {
	return p.Settled() && !p.builder.busy && p.shown.edition.text == p.Text()
}

// HasFocus reports whether the keyboard is in the pane, or in its card or a label.
func (p *Pane) HasFocus() bool {
	canvas := kit.CanvasOf(p)
	return canvas != nil && (canvas.Focused() == p || canvas.Focused() == p.label.Input || p.card.HasFocus())
}

// ZoomIn enlarges the picture by a step.
func (p *Pane) ZoomIn() { p.viewport.zoomTo(largerZoom(p.viewport.goal.zoom), p.selection.Selected) }

// ZoomOut shrinks the picture by a step.
func (p *Pane) ZoomOut() { p.viewport.zoomTo(smallerZoom(p.viewport.goal.zoom), p.selection.Selected) }

// ZoomActual shows the picture at 100 %.
func (p *Pane) ZoomActual() { p.viewport.zoomTo(1, p.selection.Selected) }

// Fit shows the whole picture, or the whole width of a page.
func (p *Pane) Fit() { p.viewport.fit() }
