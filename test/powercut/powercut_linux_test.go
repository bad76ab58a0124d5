package powercut

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"werkbaum/test/expect"
)

var (
	long = flag.Bool("long", false, "open 10,000 different states")
	seed = flag.Uint64("seed", 1, "varies what the cuts drop and tear")
)

const scenarioVariable = "WERKBAUM_TEST_SCENARIO"

// scenario is steps that the real code takes in a directory, and a way to look at the result.
type scenario struct {
	name    string
	states  int // in the long form
	prepare func(root string)
	steps   func(root string) []step
	// look opens a state as after a restart. Each finding must be as it was
	// before the step that was cut off, or as it is after it.
	look func(root string) findings
}

type step struct {
	name string
	do   func()
	// shows is part of a finding once the step is confirmed.
	shows string
	// tight steps have no sync to spare.
	tight bool
}

type findings map[string]string

func TestMain(m *testing.M) {
	for _, s := range scenarios {
		if s.name == os.Getenv(scenarioVariable) {
			for _, step := range s.steps(expect.Must(os.Getwd())) {
				step.do()
				fmt.Print(step.name)
			}
			return
		}
	}
	os.Exit(m.Run())
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// trial opens the states of one recording, each only once.
type trial struct {
	scenario
	scratch string
	opened  map[string]findings // by the state's fingerprint
	after   []findings          // by the number of confirmed steps, without any cut
}

func newTrial(t *testing.T, s scenario, r recording) *trial {
	// In memory, the syncs of all these restarts cost nothing.
	scratch, err := os.MkdirTemp("/dev/shm", "powercut") //nolint:usetesting // t.TempDir cannot be told where
	if err != nil {
		scratch = t.TempDir()
	}
	t.Cleanup(func() { check(os.RemoveAll(scratch)) })
	tr := &trial{scenario: s, scratch: filepath.Join(scratch, "root"), opened: map[string]findings{}}
	lastsFrom, steps := r.lastsFrom(), s.steps("")
	tr.after = []findings{tr.open(r.stateAt(r.given, lastsFrom, allArrive))}
	for i, e := range r.events {
		if e.kind != confirmed {
			continue
		}
		found, step := tr.open(r.stateAt(i, lastsFrom, allArrive)), steps[len(tr.after)-1]
		if all := fmt.Sprint(found); !strings.Contains(all, step.shows) || found[trouble] != "" {
			t.Fatalf("after %s, and no cut: %.3000s", step.name, all)
		}
		tr.after = append(tr.after, found)
	}
	return tr
}

// trouble is the finding for whatever fails while a state is opened.
const trouble = "trouble"

func (tr *trial) open(files state) (found findings) {
	id := files.fingerprint()
	if known, ok := tr.opened[id]; ok {
		return known
	}
	files.layOut(tr.scratch)
	defer func() {
		if cause := recover(); cause != nil {
			found = findings{trouble: fmt.Sprint(cause)}
		}
		tr.opened[id] = found
	}()
	return tr.look(tr.scratch)
}

// cut returns what is wrong after a cut before that event, if anything.
func (tr *trial) cut(r recording, at int, lastsFrom []int, fate fate) error {
	done := 0
	for _, e := range r.events[:at] {
		if e.kind == confirmed {
			done++
		}
	}
	before, after := tr.after[done], tr.after[done]
	if last := r.events[at-1]; last.kind != confirmed {
		after = tr.after[done+1]
	}
	found := tr.open(r.stateAt(at, lastsFrom, fate))
	for _, key := range slices.Concat([]string{trouble}, slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)), slices.Collect(maps.Keys(found))) {
		if found[key] != before[key] && found[key] != after[key] {
			return fmt.Errorf("%d steps confirmed, cut after %s: %s is %.200q, not %.200q or %.200q", done, r.events[at-1].call, key, found[key], before[key], after[key])
		}
	}
	return nil
}

// round cuts once after each event from the first on, and stops at the first fault.
func (tr *trial) round(r recording, first, end int, fate func() fate) error {
	lastsFrom := r.lastsFrom()
	for at := first + 1; at <= end; at++ {
		if err := tr.cut(r, at, lastsFrom, fate()); err != nil {
			return err
		}
	}
	return nil
}

func TestPowerCuts(t *testing.T) {
	total := 0
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			r := record(t, s)
			tr, random := newTrial(t, s, r), rand.New(rand.NewPCG(*seed, 0))
			chance := func() fate { return byChance(random) }
			err := tr.round(r, r.given, len(r.events), func() fate { return noneArrive })
			for round := 0; err == nil && (round < 2 || *long && len(tr.opened) < s.states && round < 5000); round++ {
				err = tr.round(r, r.given, len(r.events), chance)
			}
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%d events, %d different states", len(r.events)-r.given, len(tr.opened))
			total += len(tr.opened)
			tr.proveEachSync(t, r, chance)
		})
	}
	if *long && total < 10_000 {
		t.Errorf("only %d states", total)
	}
}

// proveEachSync shows that the test would notice: it leaves out each sync of
// the tight steps in turn, and expects a fault within that step.
func (tr *trial) proveEachSync(t *testing.T, r recording, chance func() fate) {
	steps := tr.steps("")
	for i, e := range r.events {
		if e.kind == confirmed {
			steps = steps[1:]
		}
		// bbolt syncs a file that it has grown, and again once it has written to it.
		if e.kind != syncing || !steps[0].tight || r.events[i-1].kind == resize && strings.HasSuffix(e.call, ".db") {
			continue
		}
		without := r
		without.events = slices.Delete(slices.Clone(r.events), i, i+1)
		end := i + 1 + slices.IndexFunc(without.events[i:], func(e event) bool { return e.kind == confirmed })
		fault := tr.round(without, i, end, func() fate { return noneArrive })
		for round := 0; fault == nil && round < 200; round++ {
			fault = tr.round(without, i, end, chance)
		}
		if fault == nil {
			t.Errorf("%s: leaving out %s went unnoticed", steps[0].name, e.call)
		} else {
			t.Logf("%s without %s: %.110s", steps[0].name, e.call, fault)
		}
	}
}
