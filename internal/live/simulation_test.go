package live_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sort"
	"strconv"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/live"
	"werkbaum/internal/notation"
	"werkbaum/test/expect"
)

var seeds = flag.Uint64("seeds", 4, "how many seeds the simulation runs on each kind of server")

var errNetwork = errors.New("the network failed")

// TestSimulation has five machines edit one document on the real server, over a
// network that loses and delays, while they and the server restart. Every line
// is unique, so the ledger can tell a lost or doubled one.
func TestSimulation(t *testing.T) {
	seen := map[string]int{}
	for seed := range *seeds {
		for _, forgetful := range []bool{false, true} {
			t.Run(fmt.Sprintf("seed=%d,forgetful=%t", seed, forgetful), func(t *testing.T) {
				s := newSimulation(t, seed, forgetful, seen)
				s.run(8 * time.Minute)
				s.calm = true
				s.raw(http.MethodPost, "/restore", "")
				s.run(9 * time.Minute)
				s.check()
			})
		}
	}
	t.Log(seen)
	for _, what := range []string{"lost answer", "late request", "crash in flight", "server restart", "conflict", "rebased", "reload", "deletion"} {
		if seen[what] == 0 {
			t.Errorf("no seed had a %s", what)
		}
	}
}

type event struct {
	at  time.Time
	run func()
}

type simulation struct {
	*backend
	random  *rand.Rand
	events  []event // by time
	writers []*writer
	user    func(*writer) // makes one edit
	calm    bool          // no more faults and no more typing
	down    bool
	boots   int // of the server; a request does not outlive its connection
	held    []func()
	lines   int
	seen    map[string]int

	// The ledger holds only what reached a writer's disk.
	typed, erased map[string]bool
	disputed      map[string]bool // lines of a collision that a user decided
	rescued       map[string]bool
	given         map[[2]string]bool // a node and a parent that a user chose for it
}

func newSimulation(t *testing.T, seed uint64, forgetful bool, seen map[string]int) *simulation {
	s := &simulation{
		backend: newBackend(t, "Plan"), random: rand.New(rand.NewPCG(seed, 1)), seen: seen, user: (*writer).edit,
		typed: map[string]bool{"Plan": true}, erased: map[string]bool{}, disputed: map[string]bool{}, rescued: map[string]bool{},
		given: map[[2]string]bool{{"Plan", ""}: true},
	}
	s.forgetful = forgetful
	for i := range 5 {
		state := live.NewState(s.document())
		state.ClientID = fmt.Sprint("writer-", i)
		w := &writer{simulation: s, added: map[string]bool{}}
		w.store(live.Save{State: state})
		w.boot()
		s.writers = append(s.writers, w)
		s.repeat(3*time.Second, w.act)
	}
	s.repeat(30*time.Second, s.disturb)
	return s
}

func (s *simulation) chance(p float64) bool { return !s.calm && s.random.Float64() < p }

// word is like no other, so that no two nodes are taken for each other.
func (s *simulation) word() string { return strconv.FormatUint(s.random.Uint64()|1<<63, 36) }

func (s *simulation) upTo(limit time.Duration) time.Duration {
	return time.Duration(s.random.Int64N(int64(limit))) + 1
}

func (s *simulation) after(delay time.Duration, run func()) {
	at := s.clock.Now().Add(delay)
	i := sort.Search(len(s.events), func(i int) bool { return s.events[i].at.After(at) })
	s.events = slices.Insert(s.events, i, event{at, run})
}

func (s *simulation) repeat(longest time.Duration, run func()) {
	s.after(s.upTo(longest), func() { run(); s.repeat(longest, run) })
}

func (s *simulation) run(duration time.Duration) {
	for end := s.clock.Now().Add(duration); s.events[0].at.Before(end); {
		next := s.events[0]
		s.events = s.events[1:]
		s.clock.Advance(s.clock.Until(next.at))
		next.run()
	}
}

func (s *simulation) disturb() {
	switch {
	case s.down:
	case s.chance(0.3):
		s.stop()
	case s.chance(0.15):
		s.seen["deletion"]++
		s.raw(http.MethodDelete, "", "")
	case s.chance(0.5):
		_, _ = s.client.Rename(s.t.Context(), s.address, fmt.Sprint("Plan ", s.lines)) // refused while deleted
	default:
		s.raw(http.MethodPost, "/restore", "")
	}
	s.release()
}

func (s *simulation) stop() {
	s.seen["server restart"]++
	s.down = true
	s.boots++
	s.after(s.upTo(8*time.Second), func() {
		s.down = false
		s.restart()
	})
}

func (s *simulation) release() {
	held := s.held
	s.held = nil
	for _, look := range held {
		look()
	}
}

func (s *simulation) latency() time.Duration {
	if s.chance(0.1) {
		return s.upTo(4 * time.Second)
	}
	return s.upTo(80 * time.Millisecond)
}

// transmit carries a request to the server and calls reply exactly once.
func (s *simulation) transmit(request live.Request, reply func(live.Answer)) {
	boot, delay, failure := s.boots, s.latency(), live.Answer{Request: request, Err: errNetwork}
	answered := func(answer live.Answer) { s.after(s.latency(), func() { reply(answer) }) }
	switch {
	case s.chance(0.03):
		answered(failure)
		return
	case s.chance(0.02):
		s.seen["late request"]++
		delay = s.upTo(20 * time.Second)
		fallthrough
	case s.chance(0.06):
		s.seen["lost answer"]++
		answered(failure)
		answered = func(answer live.Answer) {
			if answer.Accepted != nil && s.chance(0.2) {
				s.stop() // the worst moment
			}
		}
	}
	deadline := s.clock.Now().Add(request.Wait)
	s.after(request.Wait, s.release)
	s.after(delay, func() { s.serve(request, boot, deadline, answered) })
}

func (s *simulation) serve(request live.Request, boot int, deadline time.Time, reply func(live.Answer)) {
	if s.down || boot != s.boots {
		reply(live.Answer{Request: request, Err: errNetwork})
		return
	}
	answer := s.do(request)
	if request.Purpose == live.Poll && answer.Err == nil && answer.Feed == nil && s.clock.Now().Before(deadline) {
		s.held = append(s.held, func() { s.serve(request, boot, deadline, reply) })
		return
	}
	reply(answer)
	if answer.Accepted != nil {
		s.seen["rebased"] += min(len(answer.Accepted.OpsSinceBase), 1)
		s.release()
	}
}

// converged returns the text that all writers and the server must have by now.
func (s *simulation) converged() string {
	final := s.document()
	for i, w := range s.writers {
		state, status := w.machine.State(), w.machine.Status(s.clock.Now())
		if state.Text != final.Content || state.Title != final.Title || status.Unsent || status.Deleted || status.Connection != live.Online {
			s.t.Errorf("writer %d has not converged: version %d of %d, %+v", i, state.Version, final.Version, status)
		}
	}
	return final.Content
}

func (s *simulation) check() {
	present := map[string]bool{}
	for _, line := range live.Lines(s.converged()) {
		if present[line] {
			s.t.Errorf("%q is doubled", line)
		}
		if s.erased[line] && !s.disputed[line] {
			s.t.Errorf("%q came back", line)
		}
		present[line] = true
	}
	for line := range s.typed {
		if keptAsVersion := s.disputed[line] && s.rescued[line]; !present[line] && !s.erased[line] && !keptAsVersion {
			s.t.Errorf("%q is lost", line)
		}
	}
	s.seen["line"] += len(s.typed)
}

// writer is a window with its user and its disk.
type writer struct {
	*simulation
	machine *live.Machine // nil while the window is closed
	disk    []byte
	unsaved []func() // ledger entries for what is not on disk yet
	wake    time.Time
	added   map[string]bool // the nodes that this user made, and goes on typing in
}

func (w *writer) boot() {
	state, err := live.DecodeState(w.disk)
	expect.NoError(w.t, err)
	w.machine, w.unsaved, w.wake = live.NewMachine(state, w.clock.Now()), nil, time.Time{}
	w.step()
}

func (w *writer) store(save live.Save) {
	var err error
	w.disk, err = save.State.Encode()
	expect.NoError(w.t, err)
	for _, rescue := range save.Rescues {
		if rescue.Reason == live.BeforeReload {
			w.seen["reload"]++
		}
		for _, line := range live.Lines(rescue.Text) {
			w.rescued[line] = true
		}
	}
}

// thisRun drops what arrives after a crash.
func (w *writer) thisRun() func(func()) {
	machine := w.machine
	return func(deliver func()) {
		if w.machine == machine {
			deliver()
			w.step()
		}
	}
}

func (w *writer) step() {
	work, deliver := w.machine.Step(w.clock.Now()), w.thisRun()
	if work.Save != nil {
		entries := len(w.unsaved)
		w.after(w.latency(), func() { deliver(func() { w.finishSave(*work.Save, entries) }) })
	}
	if work.Merging != nil {
		work.Merging.Do()
		w.after(w.upTo(50*time.Millisecond), func() { deliver(func() { w.machine.Merged(work.Merging) }) })
	}
	for _, request := range work.Requests {
		w.transmit(request, func(answer live.Answer) {
			deliver(func() { w.machine.Answered(answer, w.clock.Now()) })
		})
	}
	if !work.Wake.IsZero() && !work.Wake.Equal(w.wake) {
		w.wake = work.Wake
		w.after(w.clock.Until(work.Wake), func() { deliver(func() {}) })
	}
}

func (w *writer) finishSave(save live.Save, entries int) {
	if w.chance(0.02) {
		w.machine.Saved(errors.New("the disk is full"), w.clock.Now())
		return
	}
	w.store(save)
	for _, enter := range w.unsaved[:entries] {
		enter()
	}
	w.unsaved = w.unsaved[entries:]
	w.machine.Saved(nil, w.clock.Now())
}

func (w *writer) act() {
	if w.machine == nil {
		return
	}
	if w.chance(0.025) {
		w.crash()
		return
	}
	if w.chance(0.8) {
		w.user(w)
	} else if w.machine.State().Fork != nil {
		w.resolve()
	}
	w.step()
}

func (w *writer) crash() {
	stored, err := live.DecodeState(w.disk)
	expect.NoError(w.t, err)
	if stored.Flight != nil {
		w.seen["crash in flight"]++
	}
	w.machine = nil
	away := w.upTo(10 * time.Second)
	// Once a server has both forgotten a patch and pruned its version, a client can only guess.
	if undecidable := w.forgetful && stored.Flight != nil; !undecidable && w.chance(0.25) {
		away = 6 * time.Minute // its base version gets pruned
	}
	w.after(away, w.boot)
}

func (w *writer) edit() {
	lines := live.Lines(w.machine.State().Text)
	at := 1 + w.random.IntN(len(lines))
	end := min(at+w.random.IntN(4)/2, len(lines))
	removed, added := slices.Clone(lines[at:end]), make([]string, w.random.IntN(3))
	for i := range added {
		w.lines++
		added[i] = "- " + w.word()
	}
	w.machine.Edit(strings.Join(slices.Replace(lines, at, end, added...), "\n"), w.clock.Now())
	w.note(w.typed, added)
	w.note(w.erased, removed)
}

func (w *writer) resolve() {
	merged := w.machine.Status(w.clock.Now()).Merged
	if merged == nil {
		return
	}
	choices, opposite := merged.All(change.Ours), merged.All(change.Ours)
	for i, conflict := range merged.Conflicts {
		w.seen["conflict"]++
		w.note(w.disputed, []string{conflict.Sides[change.Ours].Text, conflict.Sides[change.Theirs].Text})
		choices[i] = change.Side(w.random.IntN(2))
		opposite[i] = 1 - choices[i]
	}
	chosen := notation.Parse(merged.Resolve(choices))
	for _, c := range change.Compare(notation.Parse(merged.Resolve(opposite)), chosen).Changes {
		if c.Kind == change.Moved {
			w.given[[2]string{firstWord(c.Label), firstWord(c.To)}] = true
		}
	}
	w.machine.Resolve(choices, w.clock.Now())
}

func (w *writer) note(ledger map[string]bool, lines []string) {
	w.unsaved = append(w.unsaved, func() {
		for _, line := range lines {
			ledger[line] = true
		}
	})
}
