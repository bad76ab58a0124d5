package bench

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"werkbaum/internal/lock"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

const rounds = 9

// BenchmarkStoredToKnown holds the document itself, and writes it. A window that
// views it knows the text when it has finished reading the file.
func BenchmarkStoredToKnown(b *testing.B) {
	text := everydayPlan()
	r := newRig(b, text)
	held, err := lock.Try(r.profile.LockPath(document), lock.Window)
	must(b, err)
	defer func() { must(b, held.Release()) }()
	viewer := r.open("werkbaum")
	viewer.Press("Escape")
	viewer.WaitTitle(document + " (view only)")
	r.settle()
	revision := r.load().Revision
	reads := watchFile(b, r.profile.Path(document), read)
	var known, shown []time.Duration
	for i := range 2 * keys {
		before := r.look()
		r.pause()
		last(reads)
		done, err := r.profile.Write(document, store.Write{Text: strings.Replace(text, "campus", fmt.Sprint("campus ", i), 1), Base: revision})
		stored := time.Now()
		must(b, err)
		frame := r.nextFrame()
		for frame.diagram == before.diagram {
			frame = r.nextFrame()
		}
		finished := next(b, reads)
		if len(reads) > 0 {
			finished = last(reads)
		}
		known, shown, revision = append(known, finished.Sub(stored)), append(shown, frame.at.Sub(stored)), done.Revision
	}
	report(b, "known", known)
	report(b, "shown", shown)
}

// BenchmarkHolderGone kills the window that edits, and watches the title of the one that waits.
func BenchmarkHolderGone(b *testing.B) {
	r := newRig(b, everydayPlan())
	holder := r.open("werkbaum")
	var times []time.Duration
	for range rounds {
		waiter := r.Open("--doc", document)
		waiter.WaitTitle(document + " (open elsewhere)")
		waiter.Activate()
		r.watch(r.active())
		r.settle()
		r.pause()
		killed := time.Now()
		holder.Signal(syscall.SIGKILL)
		editable := r.awaitProperty("the plain title", func() bool { return r.title() == document+" — Werkbaum" })
		times, holder = append(times, editable.Sub(killed)), waiter
	}
	report(b, "editable", times)
}

// BenchmarkStart ends with the first frame, and for Werkbaum not before a key,
// pressed as soon as the window has the keyboard, is stored.
func BenchmarkStart(b *testing.B) {
	for _, name := range []string{"empty", "werkbaum"} {
		b.Run(name, func(b *testing.B) {
			r := newRig(b, everydayPlan())
			for i := range 999 {
				storetest.Add(b, r.profile, fmt.Sprint("other-", i), fullPlan(20))
			}
			writes := watchFile(b, r.profile.Path(document), written)
			r.timeStart(name, writes) // fills the caches of shaders and fonts
			var times []time.Duration
			for range rounds {
				times = append(times, r.timeStart(name, writes))
			}
			report(b, "ready", times)
		})
	}
}

func (r *rig) timeStart(name string, writes <-chan time.Time) time.Duration {
	cmd, text := r.Command(program(r.b, name)), r.load().Text
	r.forgetActive()
	last(writes)
	started := time.Now()
	process := r.Spawn(cmd)
	r.awaitProperty("the window", func() bool { return r.active() != 0 })
	r.press('x')
	r.watch(r.active())
	frame := r.look()
	for !frame.painted {
		frame = r.nextFrame()
	}
	took := frame.at.Sub(started)
	if name == "werkbaum" {
		stored, _ := r.awaitOtherText(writes, text)
		took = max(took, stored.Sub(started))
	}
	process.End(syscall.SIGTERM)
	return took
}
