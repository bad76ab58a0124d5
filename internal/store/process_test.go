package store_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

func TestMain(m *testing.M) {
	storetest.Main(m, storetest.Programs{
		"front": func(args []string) error {
			member := expect.Must(expect.Must(store.Open(args[0], store.Options{})).InFront("plan").Join())
			storetest.Await("in front")
			return member.Release()
		},
		"start": func(args []string) error {
			storetest.Await("ready")
			p := expect.Must(store.Open(args[0], store.Options{Shipped: originals}))
			fmt.Println(ids(expect.Must(p.List()).Documents), expect.Must(p.Load("tour")).Revision)
			return nil
		},
		"adopt": func(args []string) error {
			p := expect.Must(store.Open(args[0], store.Options{}))
			storetest.Await("ready")
			fmt.Println(expect.Must(p.Adopt(store.Draft{ID: store.FileID("/plans/a"), Text: fmt.Sprint(os.Getpid())})).Text)
			return nil
		},
		"type": func(args []string) error {
			p := expect.Must(store.Open(args[0], store.Options{}))
			write := store.Write{Base: expect.Must(p.Load("plan")).Revision, Run: store.NewRun()}
			storetest.Await("ready")
			for i := range 20 {
				write.Text = fmt.Sprint(os.Getpid(), " types ", i)
				write.Base = expect.Must(p.Write("plan", write)).Revision
			}
			err := p.Settings.Set(map[string]string{write.Text: "set"})
			fmt.Println(write.Text)
			return err
		},
		"operate": func(args []string) error {
			storetest.PauseAt(args[2])
			err := operations[args[1]].do(lateProfile(args[0]))
			fmt.Println(err)
			return nil
		},
	})
}

func lateProfile(dir string) *store.Profile {
	return expect.Must(store.Open(dir, store.Options{Clock: clockwork.NewFakeClockAt(epoch.Add(8 * day))}))
}

func TestFirstStartsThatRaceSeedOnce(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "profile")
	seen := storetest.Race(t, 6, "start", dir)
	p := storetest.Open(t, dir, store.Options{})
	expect.Equal(t, slices.Compact(seen), []string{fmt.Sprint("[tour own] ", load(t, p, "tour").Revision)})
	wantNoTemporaries(t, p)
}

func TestOneFileOpenedAtOnceIsOneDocument(t *testing.T) {
	p := newProfile(t)
	texts := storetest.Race(t, 6, "adopt", p.Dir())
	wantList(t, p, store.FileID("/plans/a"))
	expect.Equal(t, slices.Compact(texts), []string{load(t, p, store.FileID("/plans/a")).Text})
}

func TestWritersWithoutALockLoseNothing(t *testing.T) {
	p := newProfile(t)
	storetest.Add(t, p, "plan", "")
	last := storetest.Race(t, 4, "type", p.Dir())
	kept := append(storetest.VersionTexts(t, p, "plan"), load(t, p, "plan").Text)
	for _, text := range last {
		expect.Equal(t, slices.Contains(kept, text), true)
		expect.Equal(t, expect.Must(p.Settings.All())[text], "set")
	}
	if len(kept) > len(last)+1 {
		t.Errorf("the history is flooded: %q", kept)
	}
}

// An operation takes the profile of scene from one state to another, through these steps.
var operations = map[string]struct {
	do    func(*store.Profile) error
	steps string
	after string // what state then says, in place of the line with the same id
}{
	"create": {
		func(p *store.Profile) error {
			_, err := p.Write("new", store.Write{Text: "typed", Create: &store.Meta{}})
			return err
		},
		"create.build create.commit create.link create.syncdir", "new typed []",
	},
	"write": {
		func(p *store.Profile) error { _, err := p.Write("plan", store.Write{Text: "typed"}); return err },
		"write.open write.commit write.committed", "plan typed [text]",
	},
	"delete": {
		func(p *store.Profile) error { _, err := p.Delete("plan"); return err },
		"delete.open delete.commit delete.committed", "plan text [] deleted",
	},
	"restore": {
		func(p *store.Profile) error { _, err := p.Restore("old"); return err },
		"restore.open restore.commit restore.committed", "old text []",
	},
	"erase":  {func(p *store.Profile) error { return p.Erase("old") }, "erase.open erase.commit erase.committed", "old  [] deleted"},
	"expire": {(*store.Profile).Tidy, "expire.rename expire.remove", "old is not there"},
}

func scene(t *testing.T) *store.Profile {
	p := storetest.New(t, store.Options{Clock: clockwork.NewFakeClockAt(epoch)})
	storetest.Add(t, p, "plan", "text")
	storetest.Add(t, p, "old", "text")
	expect.Must(p.Delete("old"))
	return p
}

func state(t *testing.T, p *store.Profile) map[string]string {
	lines := map[string]string{}
	for _, id := range []string{"new", "plan", "old"} {
		doc, err := p.Load(id)
		if errors.Is(err, store.ErrNotFound) {
			lines[id] = id + " is not there"
			continue
		}
		expect.NoError(t, err)
		if lines[id] = fmt.Sprint(id, " ", doc.Text, " ", storetest.VersionTexts(t, p, id)); doc.Deleted() {
			lines[id] += " deleted"
		}
	}
	return lines
}

func TestEveryStepCanFailOrKill(t *testing.T) {
	interruptions := map[string]func(t *testing.T, p *store.Profile, operation, step string){
		"fail": func(t *testing.T, p *store.Profile, operation, step string) {
			defer storetest.FailAt(t, step, errInjected)()
			expect.Error(t, operations[operation].do(lateProfile(p.Dir())), errInjected)
		},
		"kill": func(t *testing.T, p *store.Profile, operation, step string) {
			pausedAt(t, p, operation, step).Kill()
		},
	}
	for name, operation := range operations {
		for step := range strings.FieldsSeq(operation.steps) {
			for how, interrupt := range interruptions {
				t.Run(how+" at "+step, func(t *testing.T) {
					p := scene(t)
					before, after := state(t, p), state(t, p)
					after[strings.Fields(operation.after)[0]] = operation.after

					interrupt(t, p, name, step)
					if got := fmt.Sprint(state(t, p)); got != fmt.Sprint(before) && got != fmt.Sprint(after) {
						t.Fatalf("half done: %s", got)
					}
					expect.NoError(t, operation.do(lateProfile(p.Dir())))
					expect.Equal(t, state(t, p), after)
					expect.NoError(t, p.Tidy())
					wantNoTemporaries(t, p)
				})
			}
		}
	}
}

func pausedAt(t *testing.T, p *store.Profile, operation, step string) *storetest.Process {
	process := storetest.Start(t, "operate", p.Dir(), operation, step)
	process.Expect("paused")
	return process
}

func resume(process *storetest.Process) {
	process.Send("go on")
	process.Expect("<nil>")
}

func wantNoTemporaries(t *testing.T, p *store.Profile) {
	t.Helper()
	expect.Equal(t, expect.Must(filepath.Glob(filepath.Join(p.Dir(), "tmp", "*"))), nil)
}

func TestCreatingNeverOverwritesAndIsNeverSwept(t *testing.T) {
	p := scene(t)
	slow := pausedAt(t, p, "create", "create.link")
	expect.NoError(t, p.Tidy())
	storetest.Add(t, p, "new", "first")
	resume(slow)
	expect.Equal(t, state(t, p)["new"], "new typed [first]")
}

func TestCreatingWithoutHardLinks(t *testing.T) {
	p := scene(t)
	slow := pausedAt(t, p, "create", "create.link")
	t.Cleanup(failpoint.Install(func(name string) error {
		if name != "create.hardlink" {
			return nil
		}
		if _, err := os.Stat(p.Path("plan-2")); err == nil {
			resume(slow) // It wins the race for "new".
		}
		return errors.ErrUnsupported
	}))
	storetest.Add(t, p, "plan-2", "text")
	_, err := p.Create(store.Draft{ID: "new", Text: "second"})
	expect.Error(t, err, store.ErrExists)
	expect.Equal(t, state(t, p)["new"], "new typed []")
}

func TestTheTombstoneIsCheckedByTheWriteItself(t *testing.T) {
	p := scene(t)
	writer := pausedAt(t, p, "write", "write.open")
	expect.Must(p.Delete("plan"))
	resume(writer)
	expect.Equal(t, state(t, p)["plan"], "plan typed [text] deleted")
}

func TestExpiryLooksAgainUnderTheLock(t *testing.T) {
	p := scene(t)
	tidier := pausedAt(t, p, "expire", "expire.open")
	expect.Must(p.Restore("old"))
	resume(tidier)
	expect.Equal(t, state(t, p)["old"], "old text []")
}

func TestAWriteDoesNotLandInAFileThatJustExpired(t *testing.T) {
	p := scene(t)
	restorer := pausedAt(t, p, "restore", "lock old.db")
	expect.NoError(t, lateProfile(p.Dir()).Tidy())
	restorer.Send("go on")
	restorer.Expect(p.Path("old") + ": " + store.ErrNotFound.Error())
}

func TestAFrozenProcessBlocksOnlyItsOwnFile(t *testing.T) {
	t.Parallel()
	p := scene(t)
	frozen := pausedAt(t, p, "write", "write.commit")
	frozen.Freeze()
	storetest.Add(t, p, "new", "goes on")

	start := time.Now()
	_, err := p.Write("plan", store.Write{Text: "mine"})
	expect.Error(t, err, store.ErrBusy)
	expect.Equal(t, time.Since(start) >= store.MaxWait, true)

	frozen.Thaw()
	resume(frozen)
	expect.Must(p.Write("plan", store.Write{Text: "mine"}))
	expect.Equal(t, state(t, p)["plan"], "plan mine [typed text]")
}
