package diagram

import (
	"image"
	"reflect"

	"werkbaum/internal/change"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/view"
)

// edition is one version of the text, with what the window has said about it.
type edition struct {
	plan      *plan.Plan
	text      string
	document  int // counts the documents that the pane has shown
	caretLine int
	found     []int // lines
	arrived   []int // lines
	fresh     []int // nodes
	differing []int // nodes
}

// picture is an edition, drawn.
type picture struct {
	*view.Picture
	edition   *edition
	scenes    sceneCache
	overview  *image.RGBA // for the minimap
	focused   []int       // the nodes marked "!!!"
	since     succession  // from the picture before, until this one is shown
	narrowing narrowing   // what it was drawn with
}

func (p *picture) target(nodes ...int) target { return target{p.edition.document, p.Plan.Tree, nodes} }

// blankPicture is what the pane shows before its first plan.
func blankPicture() *picture {
	nothing := plan.Analyze(notation.Parse(""))
	drawn := view.Build(nothing, view.Options{})
	return &picture{Picture: drawn, edition: &edition{plan: nothing, document: -1}, overview: paintOverview(drawn), narrowing: noNarrowing()}
}

// builder turns the latest edition into a picture on another goroutine, one at a time.
type builder struct {
	host *Host
	show func(*picture)
	idle func() // called when the latest picture is shown

	latest    *edition // nil until the document's first plan
	document  int
	options   view.Options // without theme, folds and narrowing
	last      *picture     // the one that was shown last
	folds     folds        // by the nodes of last
	narrowing narrowing    // likewise

	memory     Memory // of the document's folds, or nil
	remembered bool   // it holds a record

	busy, outdated bool
	drawn          func() // waits for the latest plan's picture, or is nil
}

func newBuilder(host *Host, first *picture, show func(*picture), idle func()) *builder {
	return &builder{host: host, last: first, show: show, idle: idle, folds: noFolds(), narrowing: noNarrowing()}
}

func (b *builder) setPlan(p *plan.Plan, text string) {
	next := &edition{document: b.document}
	if b.latest != nil {
		*next = *b.latest
	}
	next.plan, next.text = p, text
	b.latest = next
	b.rebuild()
}

// remember saves the folds, if there is anything to say.
func (b *builder) remember() {
	p, own := b.last.Plan, b.folds.plain
	if b.memory != nil && b.last.edition.document == b.document && (b.remembered || len(own) > 0) {
		b.remembered = len(own) > 0
		b.memory.Save(func() *change.Bookmarks { return recordFolds(p, own) })
	}
}

func (b *builder) reset(memory Memory) {
	b.remember()
	b.memory, b.remembered = memory, false
	b.document++
	b.latest, b.folds, b.narrowing = nil, noFolds(), noNarrowing()
}

// configure changes the options, and draws anew if that makes a difference.
func (b *builder) configure(change func(*view.Options)) {
	before := b.options
	change(&b.options)
	if v, _ := view.Named(b.options.View); !v.FillsWidth {
		before.Width = b.options.Width
	}
	if !reflect.DeepEqual(before, b.options) {
		b.rebuild()
	}
}

func (b *builder) optionsInUse() view.Options {
	options := b.options
	options.Dark, options.Folds = kit.Dark(), b.folds.inUse(b.narrowing.active())
	b.narrowing.into(&options, b.last.Plan)
	return options
}

func (b *builder) rebuild() {
	if b.outdated = b.busy; b.busy || b.latest == nil {
		return
	}
	b.busy = true
	next, last := &picture{edition: b.latest}, b.last
	p, options, folds, post := b.latest.plan, b.optionsInUse(), b.folds, b.host.Post
	caret, _ := last.Plan.Tree.NodeAt(last.edition.caretLine)
	narrowing, looked := b.narrowing, last.scenes.latest()
	var memory Memory
	if last.edition.document != b.document {
		memory = b.memory
	}
	go func() {
		var record *change.Bookmarks
		if memory != nil {
			record = memory.Load()
			folds.plain = recallFolds(record, p)
		}
		next.since = succeed(last.edition, next.edition)
		options.Folds = folds.carried(next.since, caret).inUse(narrowing.active())
		next.narrowing = narrowing.carried(next.since)
		next.narrowing.into(&options, p)
		next.Picture = view.Rebuild(last.Picture, next.narrowing.asShown(p), options)
		next.scenes.prepare(next.Picture, looked)
		next.overview, next.focused = paintOverview(next.Picture), focusedNodes(p.Tree)
		post(func() {
			if record != nil && next.edition.document == b.document {
				b.folds, b.remembered = folds, true
			}
			b.built(next, caret)
		})
	}()
}

func (b *builder) built(next *picture, caret int) {
	b.busy = false
	if next.edition.document == b.document {
		// The folds are carried once more, since the user may have changed them meanwhile.
		b.folds, b.last = b.folds.carried(next.since, caret), next
		b.narrowing = b.narrowing.carried(next.since)
		b.show(next)
		next.since = succession{} // it holds the whole plan before
	}
	if drawn := b.drawn; drawn != nil && (b.latest == nil || b.settled()) {
		b.drawn = nil
		drawn()
	}
	if b.outdated {
		b.rebuild()
	} else {
		b.folds.toggled = none
		b.idle()
	}
}

func focusedNodes(tree *notation.Tree) (nodes []int) {
	for i := range tree.Nodes {
		if tree.Nodes[i].Focus {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

func (b *builder) settled() bool { return b.latest != nil && b.latest.plan.Tree == b.last.Plan.Tree }
