package ui

import (
	"context"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/buffer"
	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/wording"
	"werkbaum/internal/workspace"
)

// reading is one text with the plan that was read from it.
type reading struct {
	document string
	text     *buffer.Snapshot
	plan     *plan.Plan
	warnings []editor.Warning
	language string // of the warnings
	fresh    []int  // the nodes that went into production since it was marked as seen
	// unmarked is set if git has left conflict markers in the text.
	unmarked *change.Unmarked
}

type readRequest struct {
	ctx      context.Context // ends when a newer text comes
	document string
	path     string // of its file, if it has one
	text     *buffer.Snapshot
	seen     *workspace.Seen
	links    *linkFinder
}

// reader turns texts into plans on a goroutine of its own. Of the texts that
// come while it is busy, it reads only the last.
type reader struct {
	requests chan readRequest
	stopped  chan struct{}
	overtake context.CancelFunc // belongs to the UI thread
}

// headStart is the time that the frame with a new character gets before a large
// text is parsed anew, which would compete with it for the processor.
const headStart = 30 * time.Millisecond

// startReader calls slow for a text whose reading is too far off for a frame to
// wait. It reads no further until show has called done.
func startReader(clock clockwork.Clock, post func(func()), show func(r reading, done func()), slow func(*buffer.Snapshot)) *reader {
	r := &reader{requests: make(chan readRequest, 1), stopped: make(chan struct{}), overtake: func() {}}
	go func() {
		var analyzer plan.Analyzer
		var markers markerReader
		last := reading{plan: plan.Analyze(notation.Parse(""))}
		deliver := func(request readRequest, p *plan.Plan) {
			result, shown := request.result(p, last), make(chan struct{})
			result.unmarked = markers.read(request.text.String(), request.path)
			request.links.in(p.Tree) // so that the UI thread finds them ready
			last = result
			post(func() { show(result, func() { close(shown) }) })
			select { // or readings, which are large, would pile up behind a busy UI thread or diagram
			case <-shown:
			case <-r.stopped:
			}
		}
		for request := range r.requests {
			tree := last.plan.Tree.Relabel(request.text.String())
			if tree == nil {
				if !isSmall(request.text) {
					text := request.text
					post(func() { slow(text) })
					clock.Sleep(headStart)
					request = r.newest(request)
				}
				tree = notation.Parse(request.text.String())
			}
			// One plan comes at once, and another if the cheapest path takes longer.
			quick := analyzer.Quick(tree)
			if deliver(request, quick); !quick.Provisional {
				continue
			}
			if exact, err := analyzer.Finish(request.ctx, quick); err == nil {
				deliver(request, exact)
			}
		}
	}()
	return r
}

// newest belongs to the reader's goroutine.
func (r *reader) newest(request readRequest) readRequest {
	select {
	case newer, open := <-r.requests:
		if open {
			return newer
		}
	default:
	}
	return request
}

func (r *reader) read(document, path string, text *buffer.Snapshot, seen *workspace.Seen, links *linkFinder) {
	r.dropWaiting()
	ctx, cancel := context.WithCancel(context.Background())
	r.overtake = cancel
	r.requests <- readRequest{ctx, document, path, text, seen, links}
}

func (r *reader) dropWaiting() {
	r.overtake()
	select {
	case <-r.requests:
	default:
	}
}

func (r *reader) stop() {
	r.dropWaiting()
	close(r.requests)
	close(r.stopped)
}

// result takes the words of warnings from the last reading where it can, since a large plan may have thousands.
func (r readRequest) result(p *plan.Plan, last reading) reading {
	warnings, language := make([]editor.Warning, len(p.Warnings)), i18n.Current()
	for i, warning := range p.Warnings {
		if language == last.language && i < len(last.warnings) && sameWords(warning, last.plan.Warnings[i]) {
			warnings[i] = last.warnings[i]
		} else {
			warnings[i] = editor.Warning{Line: warning.Line, Message: wording.Warning(warning)}
		}
	}
	return reading{r.document, r.text, p, warnings, language, r.seen.NewInProduction(p.Tree), nil}
}

func sameWords(a, b notation.Warning) bool {
	a.Start, a.End = b.Start, b.End
	return a == b
}
