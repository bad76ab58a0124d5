package library_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/library"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/lock"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func planFile(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "plan.werkbaum")
	must(0, os.WriteFile(path, []byte(content), 0o644))(t)
	return path
}

// places makes a plan with a text in each of the places where one can be edited.
var places = map[string]func(*testing.T, string) library.Plan{
	"file": func(t *testing.T, text string) library.Plan { return library.Reading{}.At(planFile(t, text)) },
	"held document": func(t *testing.T, text string) library.Plan {
		lib := library.New(storetest.New(t, store.Options{}))
		doc := must(lib.Create("Plan", text))(t)
		held := must(lock.Try(lib.Profile().LockPath(doc.ID), lock.Window))(t)
		t.Cleanup(func() { _ = held.Release() })
		return doc.AsPlan()
	},
	"share link": func(t *testing.T, text string) library.Plan {
		return library.Reading{}.At(livetest.Start(t).Share("Plan", text).Link())
	},
}

func TestTwentyEditsAtOnceAllTakeEffect(t *testing.T) {
	for name, place := range places {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			plan := place(t, "Count \n")
			var editors sync.WaitGroup
			for n := range 20 {
				editors.Go(func() {
					// All change one line, which no server could merge.
					add := func(text string) (string, error) { return strings.Replace(text, " ", fmt.Sprintf(" <%d>", n), 1), nil }
					if _, err := plan.Edit(t.Context(), add); err != nil {
						t.Error(err)
					}
				})
			}
			editors.Wait()
			text := must(plan.Read(t.Context()))(t)
			for n := range 20 {
				if strings.Count(text, fmt.Sprintf("<%d>", n)) != 1 {
					t.Errorf("edit %d is not there once in %q", n, text)
				}
			}
		})
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	refusal := errors.New("no such node")
	for name, place := range places {
		plan := place(t, "Plan\n")
		_, err := plan.Edit(t.Context(), func(string) (string, error) { return "other", refusal })
		if text := must(plan.Read(t.Context()))(t); !errors.Is(err, refusal) || err.Error() != refusal.Error() || text != "Plan\n" {
			t.Errorf("%s: got %v and %q", name, err, text)
		}
	}
}

func TestEditingAFileKeepsItsEncodingAndYieldsToAnotherProgram(t *testing.T) {
	path, calls := planFile(t, "\xef\xbb\xbfPlan\r\n"), 0
	edited := must(library.Reading{}.At(path).Edit(t.Context(), func(text string) (string, error) {
		if calls++; calls == 1 {
			must(0, os.WriteFile(path, []byte("\xef\xbb\xbfTheirs\r\n"), 0o644))(t)
		}
		return text + "  - Mine\r\n", nil
	}))(t)
	if got := string(must(os.ReadFile(path))(t)); got != "\xef\xbb\xbfTheirs\r\n  - Mine\r\n" || edited.Before != "Theirs\r\n" {
		t.Errorf("got %q from %q", got, edited.Before)
	}
	if files := must(os.ReadDir(filepath.Dir(path)))(t); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestAnEditThatRemovesMuchKeepsTheTextForGood(t *testing.T) {
	doc := must(library.New(storetest.New(t, store.Options{})).Create("Plan", "Plan\n  - A long branch\n"))(t)
	for _, text := range []string{"Plan\n  - A longer branch\n", "Plan\n"} {
		must(doc.Edit(t.Context(), func(string) (string, error) { return text, nil }))(t)
	}
	versions := must(doc.Versions())(t)
	if len(versions) != 2 || versions[0].Reason != store.BeforeDeletion || versions[1].Reason != store.Automatic {
		t.Errorf("got %+v", versions)
	}
}

func TestAnAddressCannotBeEditedAndHidesItsCredentials(t *testing.T) {
	plan := library.Reading{}.At("http://secret:secret@127.0.0.1:1/plan?token=secret")
	_, err := plan.Edit(context.Background(), nil)
	if !errors.Is(err, library.ErrNotWritable) || strings.Contains(err.Error()+plan.Name(), "secret") {
		t.Errorf("got %v for %s", err, plan.Name())
	}
}

func TestAnEditWaitsForOneThatIsAboutToReplaceTheFile(t *testing.T) {
	plan := library.Reading{}.At(planFile(t, "Plan\n"))
	add := func(line string) error {
		_, err := plan.Edit(t.Context(), func(text string) (string, error) { return text + line, nil })
		return err
	}
	var started atomic.Bool
	var tries atomic.Int32
	second, waits := make(chan error, 1), make(chan struct{})
	defer failpoint.Install(func(at string) error {
		if at == "lock.take" && tries.Add(1) == 3 {
			close(waits)
		}
		if at == "file.rename" && !started.Swap(true) {
			go func() { second <- add("second\n") }()
			select {
			case <-waits:
			case err := <-second:
				second <- err
			}
		}
		return nil
	})()
	must(0, errors.Join(add("first\n"), <-second))(t)
	if text := must(plan.Read(t.Context()))(t); text != "Plan\nfirst\nsecond\n" {
		t.Errorf("got %q", text)
	}
}
