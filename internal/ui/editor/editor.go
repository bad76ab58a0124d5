// Package editor is the text pane: a plan's text with everything that a text
// editor and an outliner do. It also has the read-only views of a text, and
// the legend. All of it belongs to the UI thread.
//
// The pane changes the text only through its buffer, whose owner may refuse.
package editor

import (
	"weak"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/buffer"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/ui/kit"
)

// Position is a place in the text as people count it, from 1.
type Position struct{ Line, Column int }

// Editor is the text pane with its find bar and its list of completions.
// Every callback may be nil.
type Editor struct {
	widget.BaseWidget

	Outline    *Outliner
	Folds      *Folding
	FindBar    *FindBar
	Completion *Completion

	// OnChord gets the keys that are not among the pane's own, and tells whether it took them.
	OnChord func(kit.Chord) bool
	// OnCaret reports where the caret has moved, also by a change of the text.
	OnCaret func(Position)
	// OnRefused reports why an edit was not made: the error of the buffer or its
	// owner, or one of the outliner's, which Explain words.
	OnRefused func(error)
	// OnMatches reports the lines that match the search, from 1 and in order;
	// none when the find bar closes.
	OnMatches func(lines []int)
	// OnMenu asks for the context menu at a place on the canvas.
	OnMenu func(at fyne.Position)
	// OnZoom asks for a larger (1) or smaller (-1) font, on Ctrl+wheel.
	OnZoom func(step int)
	// OnFolds reports that the user has folded or unfolded something.
	OnFolds func()

	area      *area
	unobserve func()
	// views remembers how buffers were scrolled, without keeping them alive.
	views    map[weak.Pointer[buffer.Buffer]]viewport
	tree     *notation.Tree // may be some keys behind the text
	warnings warnings
	arrived  []int // where the lines start that have just come from outside
	reported Position
	// typedIn is the start of the line that was typed in, or nowhere.
	typedIn int

	holding bool
	held    []input
	// replaying lasts until held is empty, through further calls of Hold and Release.
	replaying      bool
	keyboardBefore fyne.Focusable // who had it when that began
}

const nowhere = -1

// New returns a pane with an empty text of its own.
func New() *Editor {
	e := &Editor{views: map[weak.Pointer[buffer.Buffer]]viewport{}, typedIn: nowhere, unobserve: func() {}}
	e.area, e.Outline, e.Folds = newArea(e), &Outliner{e}, &Folding{e}
	e.area.placeholder = e.placeholder
	e.FindBar, e.Completion = newFindBar(e), newCompletion(e)
	e.ExtendBaseWidget(e)
	e.SetBuffer(buffer.New("", nil))
	return e
}

func (e *Editor) placeholder() string {
	if e.area.locked {
		return i18n.T("editor.empty")
	}
	return i18n.T("editor.placeholder")
}

// SetBuffer shows a buffer, scrolled as it was when it was last shown.
func (e *Editor) SetBuffer(b *buffer.Buffer) {
	if b == e.area.buffer {
		return
	}
	e.views[weak.Make(e.area.buffer)] = e.area.view
	e.unobserve()
	e.area.show(b, e.views[weak.Make(b)])
	e.unobserve = b.Observe(e.textChanged)
	e.tree, e.warnings, e.typedIn, e.reported = nil, nil, nowhere, Position{}
	e.Completion.close()
	e.FindBar.search.waiting = nil
	e.FindBar.search.refresh()
	e.reportCaret()
}

// SetPlan hands over what was read from a snapshot of the buffer in front. The
// text may have changed since.
func (e *Editor) SetPlan(from *buffer.Snapshot, tree *notation.Tree, all []Warning) {
	e.tree = tree
	e.Completion.update()
	if from == e.area.text() && tree != nil && e.area.folds.fit(tree, from.LineCount()) {
		e.area.raster.Refresh()
	}
	// If lines came or went since, the marks that moved along are nearer the truth.
	if from.LineCount() == e.area.text().LineCount() && e.warnings.set(all) {
		e.area.raster.Refresh()
	}
}

// SetFontSize sets the size of the text, between MinFontSize and MaxFontSize.
func (e *Editor) SetFontSize(size float32) {
	e.area.setFontSize(size)
	e.Completion.close()
}

// SetWrap says whether lines that are wider than the pane go on in the next row. They do at first.
func (e *Editor) SetWrap(wrap bool) {
	if a := e.area; a.unwrapped == wrap {
		a.keepingCaret(func() { a.unwrapped = !wrap })
	}
}

// SetReadOnly makes the pane look so. What may be edited is for the buffer's owner to say.
func (e *Editor) SetReadOnly(readOnly bool) {
	if e.area.locked != readOnly {
		e.area.locked = readOnly
		e.Completion.close()
		e.Refresh()
	}
}

// Focus gives the text the keyboard.
func (e *Editor) Focus() { kit.Focus(e.area) }

// HasFocus tells whether the text, and not its find bar, has the keyboard.
func (e *Editor) HasFocus() bool { return e.keyboard() == e.area }

// Caret returns where the caret is.
func (e *Editor) Caret() Position {
	text, caret := e.area.text(), e.area.caret()
	return Position{text.LineAt(caret) + 1, text.Column(caret) + 1}
}

func (e *Editor) textChanged(change buffer.Change) {
	e.warnings.follow(change)
	e.followArrived(change)
	if e.typedIn != nowhere {
		e.typedIn = change.Find(e.typedIn)
	}
	if change.Outside {
		e.Completion.update()
	}
	e.FindBar.search.refresh()
	e.reportCaret()
}

func (e *Editor) reportCaret() {
	if at := e.Caret(); at != e.reported {
		if e.reported = at; e.OnCaret != nil {
			e.OnCaret(at)
		}
	}
}

// CreateRenderer implements fyne.Widget.
func (e *Editor) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewRenderer(e.leastSize, e.arrange)
}

// leastSize leaves some lines of text below the find bar.
func (e *Editor) leastSize() fyne.Size {
	if !e.FindBar.open {
		return e.area.MinSize()
	}
	return e.area.MinSize().AddWidthHeight(0, e.FindBar.content.MinSize().Height)
}

func (e *Editor) arrange() []fyne.CanvasObject {
	size, top := e.Size(), float32(0)
	objects := []fyne.CanvasObject{e.area, e.Completion.layer}
	if e.FindBar.open {
		e.FindBar.word()
		top = e.FindBar.content.MinSize().Height
		objects = append(objects, kit.Place(e.FindBar.content, fyne.Position{}, fyne.NewSize(size.Width, top)))
	}
	kit.Place(e.area, fyne.NewPos(0, top), size.SubtractWidthHeight(0, top))
	kit.Place(e.Completion.layer, e.area.Position(), e.area.Size())
	return objects
}
