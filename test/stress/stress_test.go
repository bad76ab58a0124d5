// Package stress runs sixteen real workspaces and four scripts on one profile, kills
// and freezes them at random, and proves from their journal that nothing was lost.
//
// The short form is part of the ordinary tests. The long one:
//
//	go test ./test/stress -long -v -timeout 0
package stress

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

var (
	long = flag.Bool("long", false, "run 100,000 operations and 1,000 kills")
	size = flag.Int("operations", 1000, "how many operations to run without -long")
	seed = flag.Uint64("seed", 1, "decides every process's choices, though not their timing")
)

const (
	windows   = 16
	processes = windows + 4 // the rest are scripts
	// hotDocuments get most of the work, so that the processes meet.
	hotDocuments = 6
	// patience is long, so that only a real hang fails the test on a busy machine.
	patience = 2 * time.Minute
)

func TestMain(m *testing.M) {
	storetest.Main(m, storetest.Programs{"window": runWindow, "script": runScript})
}

func hotID(n int) string { return fmt.Sprint("hot-", n) }

func TestNothingIsLost(t *testing.T) {
	operations, kills := *size, max(16, *size/100)
	if *long {
		operations, kills = 100_000, 1000
	}
	r := newRun(t)
	r.torment(operations, kills)
	r.wantListsToAgree()

	events, err := readJournal(r.journalPath)
	if err != nil {
		t.Fatal(err)
	}
	final := readSurvivors(t, r.profile)
	for _, violation := range violations(events, final) {
		t.Error(violation)
	}
	tally := countEvents(events)
	t.Logf("seed %d: %d operations, %d kills, %d freezes, %d documents; %v", *seed, r.operations.Load(), r.kills, r.freezes, len(final), tally)
	for _, kind := range []eventKind{confirmed, added, dropping, versioned, held, deleted, reviving, seenListed, editsAnyway, scripted} {
		if tally[kind] == 0 {
			t.Errorf("the run proves nothing about %q", kind)
		}
	}
	if !slices.ContainsFunc(slices.Collect(maps.Values(final)), func(s survivor) bool { return s.collided }) {
		t.Error("the run proves nothing about edits that collide")
	}
	// storetest runs bbolt's check on every file as the test ends.
}

// run is the windows and scripts, and the fate that befalls them.
type run struct {
	t           *testing.T
	profile     *store.Profile
	journalPath string
	journal     *journal
	random      *rand.Rand

	subjects       [processes]*subject
	started        int
	kills, freezes int
	operations     atomic.Int64
}

// subject is a window or a script as the test sees it.
type subject struct {
	*storetest.Process
	name    string
	answers chan string // closed when it ends
	thawAt  time.Time   // zero unless it is frozen
}

func newRun(t *testing.T) *run {
	r := &run{
		t: t, profile: storetest.New(t, store.Options{}), random: rand.New(rand.NewPCG(*seed, 0)),
		journalPath: filepath.Join(t.TempDir(), "journal"),
	}
	var err error
	if r.journal, err = openJournal(r.journalPath); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.journal.file.Close() })
	for n := range hotDocuments {
		storetest.Add(t, r.profile, hotID(n), textOf(hotID(n), nil))
	}
	for i := range r.subjects {
		r.subjects[i] = r.start(i)
	}
	return r
}

func (r *run) start(i int) *subject {
	r.started++
	program := "window"
	if i >= windows {
		program = "script"
	}
	s := &subject{name: fmt.Sprint(program[:1], r.started), answers: make(chan string, 4)}
	s.Process = storetest.Start(r.t, program, r.profile.Dir(), r.journalPath, s.name, fmt.Sprint(r.random.Uint64()))
	go func() {
		defer close(s.answers)
		for line := range s.Lines() {
			if line == didOperation {
				r.operations.Add(1)
			} else if line != "" {
				s.answers <- line
			}
		}
	}()
	return s
}

// torment spreads the kills evenly over the operations, with a freeze for each.
func (r *run) torment(operations, kills int) {
	ticker := time.NewTicker(time.Millisecond)
	defer ticker.Stop()
	for progress := time.Now(); r.kills < kills; <-ticker.C {
		r.thaw(time.Now())
		if r.operations.Load() >= int64((r.kills+1)*operations/kills) {
			r.kill(r.random.IntN(processes))
			r.freeze(r.subjects[r.random.IntN(processes)])
			progress = time.Now()
		} else if time.Since(progress) > patience {
			r.t.Fatal("the windows have stopped working")
		}
	}
	r.thaw(time.Now().Add(patience))
}

func (r *run) kill(i int) {
	s := r.subjects[i]
	select {
	case <-s.answers:
		r.t.Fatalf("%s has ended by itself", s.name)
	default:
	}
	r.journal.add(event{window: s.name, kind: dying})
	s.Kill()
	r.journal.add(event{window: s.name, kind: dead})
	r.subjects[i] = r.start(i)
	r.kills++
}

// freeze now and then outlasts the time for which the others wait for a file.
func (r *run) freeze(s *subject) {
	duration := time.Duration(r.random.Int64N(int64(150 * time.Millisecond)))
	if r.random.IntN(12) == 0 {
		duration += store.MaxWait
	}
	s.Freeze()
	s.thawAt = time.Now().Add(duration)
	r.freezes++
}

func (r *run) thaw(now time.Time) {
	for _, s := range r.subjects {
		if !s.thawAt.IsZero() && now.After(s.thawAt) {
			s.Thaw()
			s.thawAt = time.Time{}
		}
	}
}

// wantListsToAgree lets the windows come to rest. They get no hint to look
// again: notifications alone must have brought their lists up to date.
func (r *run) wantListsToAgree() {
	r.ask(r.subjects[:], "rest", atRest)
	listing, err := r.profile.List()
	if err != nil {
		r.t.Fatal(err)
	}
	want := digest(listing.Documents)
	r.ask(r.subjects[:windows], want, want)
	for _, s := range r.subjects {
		r.journal.add(event{window: s.name, kind: dying})
	}
	for _, s := range r.subjects {
		s.Finish()
	}
}

func (r *run) ask(subjects []*subject, question, want string) {
	for _, s := range subjects {
		s.Send(question)
	}
	for _, s := range subjects {
		select {
		case got := <-s.answers:
			if got != want {
				r.t.Fatalf("%s answers %q, want %q", s.name, got, want)
			}
		case <-time.After(2 * patience):
			r.t.Fatalf("%s does not answer", s.name)
		}
	}
}

// digest stands for a list's ids, names and order.
func digest(entries []store.Entry) string {
	var list []byte
	for _, entry := range entries {
		list = fmt.Appendln(list, entry.ID, entry.Name, entry.State)
	}
	return fmt.Sprint(len(entries), " documents, ", store.Hash(string(list)))
}
