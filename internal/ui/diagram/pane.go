// Package diagram is the pane that shows a plan, in any of the views of package view.
//
// It holds no rule about documents and never touches the text: it is told the
// plan and the caret, and asks its Host for what the user wants. The selected
// node is always the caret's. Everything here belongs to the UI thread, except
// the work that the builder starts.
//
// Pane joins parts that each have one job:
//
//	builder    draws the latest plan on another goroutine; Folding changes its folds
//	viewport   where the pane looks; Zoom, minimap and scrollbar move it
//	selection  which nodes are selected, pointed at and glowing; Selector and walker change it
//	surface    paints all that into a raster
//	mouse      tells clicks from drags, and gestures says what they do
//	editor     asks for edits of the text: those of Nodes, Labels and Menus
//	card       tells all about the selected node and edits it; see Section
//	Planning   makes the forecasts that the card and Timeline need
package diagram

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
	"werkbaum/internal/view"
)

const none = view.None

// Pane shows a plan.
type Pane struct {
	widget.BaseWidget
	Host
	*mouse

	// The parts that have the commands of the window's table.
	Select   *Selector
	Labels   *Labels
	Menus    *Menus
	Zoom     Zoom
	Nodes    *Nodes
	Folds    *Folding
	Planning *Planning

	shown     *picture // never nil
	builder   *builder
	viewport  *viewport
	selection *selection
	gestures  *gestures
	walker    *walker
	editor    *editor
	typeahead *kit.Typeahead

	moreSections []func(*Section)

	surface   *surface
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
	p := &Pane{shown: blankPicture(), hint: sheet.New(), Host: idleHost()}
	p.typeahead = &kit.Typeahead{Widget: p, Ready: p.showsPresent}
	p.builder = newBuilder(&p.Host, p.shown, p.show, func() { p.typeahead.Replay(kit.CanvasOf(p)) })
	p.viewport = newViewport(p.shown.Picture, p.looked)
	p.selection = newSelection(p.shown, p.repaint)
	p.editor = &editor{host: &p.Host, focused: p.HasFocus}
	p.card = &nodeCard{viewport: p.viewport, selection: p.selection, clock: clock, write: p.writeCard, repaint: p.repaint}
	p.card.Card = card.New(p, card.NewInput(clock), p.typeahead, p.card.update)
	p.makeCommands(clock)
	p.makeMouse(clock)
	p.surface = newSurface(p.viewport, p.selection, p.handle, p.drag)
	p.bar, p.chips = newTopBar(p), newChipBar(p)
	p.minimap, p.scrollbar = newMinimap(p.viewport, clock, p.gestures.keepKeyboard), newScrollbar(p.viewport, p.gestures.keepKeyboard)
	p.controls = newControls(p.Zoom)
	p.viewport.steered = p.minimap.linger
	p.viewport.covers = []fyne.CanvasObject{p.controls, p.minimap}
	p.ExtendBaseWidget(p)
	return p
}

func (p *Pane) makeCommands(clock clockwork.Clock) {
	p.Zoom = Zoom{p.viewport, p.selection}
	p.Select = &Selector{host: &p.Host, builder: p.builder, selection: p.selection, viewport: p.viewport, editor: p.editor, card: p.card}
	p.Nodes = &Nodes{host: &p.Host, editor: p.editor, selected: p.Select.selected}
	p.Folds = &Folding{builder: p.builder, selection: p.selection, editor: p.editor}
	p.Labels = &Labels{
		input: card.NewInput(clock), host: &p.Host, owner: p, editor: p.editor, viewport: p.viewport,
		selection: p.selection, selector: p.Select, folds: p.Folds, card: p.card,
	}
	p.Labels.input.OnTyped = p.Labels.place
	p.Menus = &Menus{
		host: &p.Host, owner: p, builder: p.builder, selection: p.selection, viewport: p.viewport, editor: p.editor,
		nodes: p.Nodes, folds: p.Folds, card: p.card, first: p.openingKeys, last: p.clipboardKeys,
	}
	p.Planning = newPlanning(p, clock)
	p.walker = &walker{viewport: p.viewport, selection: p.selection, visit: p.Select.visit, toggleFold: p.Folds.toggle}
}

func (p *Pane) makeMouse(clock clockwork.Clock) {
	p.mouse = &mouse{
		viewport: p.viewport, clock: clock, modifiers: kit.Modifiers,
		drag:   &drag{viewport: p.viewport, clock: clock, repaint: p.repaint},
		handle: &handle{viewport: p.viewport, selection: p.selection, editor: p.editor},
	}
	p.gestures = &gestures{
		host: &p.Host, owner: p, mouse: p.mouse, viewport: p.viewport, selection: p.selection, selector: p.Select, editor: p.editor,
		nodes: p.Nodes, labels: p.Labels, folds: p.Folds, menus: p.Menus, card: p.card, planning: p.Planning, flush: p.Flush,
	}
	p.target = p.gestures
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

// CompareWith marks what has changed since an earlier text, or nothing for nil.
func (p *Pane) CompareWith(earlier *notation.Tree) {
	p.builder.options.Since = earlier
	p.builder.rebuild()
}

// Options returns what exports the plan as the pane shows it: with its view,
// theme, toggles, folds and filter.
func (p *Pane) Options() view.Options {
	options := p.builder.optionsInUse()
	options.Width, options.Today, options.End50, options.End85, options.Since = 0, 0, 0, 0, nil
	return options
}

// HasSelection reports whether the caret is on a node that the pane shows.
func (p *Pane) HasSelection() bool { return p.selection.Selected != none }

// Settled reports whether the pane shows the latest text, so that its nodes can be acted on.
func (p *Pane) Settled() bool { return p.builder.settled() }

// WhenDrawn calls done once the latest plan is shown, or of no more use. One caller may wait at a time.
func (p *Pane) WhenDrawn(done func()) {
	if p.builder.busy {
		p.builder.drawn = done
	} else {
		done()
	}
}

// showsPresent reports whether there is nothing left to draw, so that a key means what the user sees.
func (p *Pane) showsPresent() bool {
	return p.Settled() && !p.builder.busy && p.shown.edition.text == p.Text()
}

// HasFocus reports whether the keyboard is in the pane, or in its card or a label.
func (p *Pane) HasFocus() bool {
	canvas := kit.CanvasOf(p)
	return canvas != nil && (canvas.Focused() == p || canvas.Focused() == p.Labels.input || p.card.HasFocus())
}

// Flush writes what is being typed on a node or on the card. Call it before
// anything else reads or changes the text for the user, and before the window closes.
func (p *Pane) Flush() {
	p.Labels.input.Finish()
	p.card.Input.Finish()
}

func (p *Pane) canEdit() bool { return p.editor.allowed }
