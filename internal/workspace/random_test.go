package workspace_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

var seeds = flag.Uint64("seeds", 3, "how many random sessions to run")

// session is three windows whose users never wait for a result. They only add
// lines, so each line that a buffer accepted must be somewhere in the end.
type session struct {
	*desk
	random  *rand.Rand
	windows []*window
	path    string
	typed   []string
}

func (s *session) anyID() string {
	return []string{"x", "y", store.FileID(s.path)}[s.random.IntN(3)]
}

func (s *session) typeIn(w *window) {
	if line := fmt.Sprintf("<%d>\n", len(s.typed)); w.press(line) == nil {
		s.typed = append(s.typed, line)
	}
}

func (s *session) restoreAny(w *window) {
	w.Versions(func(versions []store.Version, _ error) {
		if len(versions) > 0 {
			w.RestoreVersion(versions[s.random.IntN(len(versions))].ID, nil)
		}
	})
}

func (s *session) act(w *window) {
	actions := []func(){
		func() { w.Open(workspace.Document(s.anyID()), nil) },
		func() { w.Open(workspace.Document(s.anyID()), nil) },
		func() { w.Open(workspace.File(s.path), nil) },
		func() { w.Open(workspace.New(), nil) },
		func() { w.Delete(s.anyID(), nil) },
		func() { w.Restore(s.anyID(), nil) },
		func() { w.Rename(s.anyID(), fmt.Sprint("name ", s.random.Int()), nil) },
		func() { w.Move(s.anyID(), s.random.IntN(3), nil) },
		func() { w.TakeVersion(nil) },
		func() { s.restoreAny(w) },
		func() { w.Save(nil) },
		func() { w.SaveAs(s.path, nil) },
		func() { w.Reload(nil) },
		func() { w.KeepMine(nil) },
		func() { w.TakeTheirs(nil) },
		func() { replaceFile(s.t, s.path, fmt.Sprintln("outside", s.random.Int())) },
		w.EditAnyway, w.EditAnyway, w.ViewOnly, w.FocusGained,
	}
	if n := s.random.IntN(2 * len(actions)); n < len(actions) {
		actions[n]()
	} else {
		s.typeIn(w)
	}
}

// twoHolders is checked between any two results.
func (s *session) twoHolders() bool {
	held := map[string]bool{}
	for _, w := range s.windows {
		if state := w.State(); state.Access == workspace.Editing {
			if held[state.ID] {
				return true
			}
			held[state.ID] = true
		}
	}
	return false
}

// agree reports whether every window is at rest, lists what the profile holds,
// and either shows the stored text or warns.
func (s *session) agree() bool {
	listing, err := s.profile.List()
	expect.NoError(s.t, err)
	for _, w := range s.windows {
		state := w.State()
		inFront := func(entry store.Entry) bool { return entry.ID == state.ID }
		others := func(entries []store.Entry) []string {
			return namesOf(slices.DeleteFunc(slices.Clone(entries), inFront))
		}
		stored, _ := s.profile.Load(state.ID)
		if state.Opening || state.Storage != workspace.Stored || stored.Deleted() != state.DeletedElsewhere ||
			stored.Text != w.text() && !state.EditedElsewhere ||
			!slices.Equal(others(w.List()), others(listing.Documents)) {
			return false
		}
	}
	return true
}

func (s *session) everythingKept() string {
	listing, err := s.profile.List()
	expect.NoError(s.t, err)
	var texts []string
	for _, entry := range slices.Concat(listing.Documents, listing.Deleted) {
		texts = append(append(texts, s.load(entry.ID).Text), storetest.VersionTexts(s.t, s.profile, entry.ID)...)
	}
	return strings.Join(texts, "")
}

func TestRandomSessionsLoseNoLine(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := &session{desk: newDesk(t, "x", "y"), random: rand.New(rand.NewPCG(seed, 0)), path: planFile(t, "Plan\n")}
			for range 3 {
				s.windows = append(s.windows, s.start(workspace.File(s.path)))
			}
			for range 500 {
				s.act(s.windows[s.random.IntN(len(s.windows))])
				if s.Run(time.Duration(s.random.IntN(2))*time.Millisecond, s.twoHolders) {
					t.Fatal("two windows hold one lock")
				}
			}
			s.until("all windows to agree", s.agree)
			for _, w := range s.windows {
				w.close()
			}
			kept := s.everythingKept()
			for _, line := range s.typed {
				if !strings.Contains(kept, line) {
					t.Errorf("%q of %d lines is lost", line, len(s.typed))
				}
			}
			s.wantRecovered()
		})
	}
}
