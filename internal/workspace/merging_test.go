package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"werkbaum/internal/buffer"
	"werkbaum/internal/change"
	"werkbaum/internal/failpoint"
	"werkbaum/internal/library"
	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

const house = "House\n  - [ ] Roof\n  - [ ] Walls\n  - [ ] Floor\n"

func houseWith(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(house) }

func TestAFileMergesUnderUnsavedEditsAndSaysWhatCameIn(t *testing.T) {
	a, path := openFile(t, house)
	a.change("Roof", "Roof tiles")
	expect.Alike(t, a.State().Title(), workspace.TitleModified)
	replaceFile(t, path, houseWith("[ ] Floor", "[x] Floor"))
	a.awaitText(houseWith("Roof", "Roof tiles", "[ ] Floor", "[x] Floor"))
	a.await("what came in", func(s workspace.State) bool { return s.Incoming != nil })
	came := a.State().Incoming.Difference.Changes
	expect.Alike(t, []any{len(came), came[0].Kind, came[0].Label}, []any{1, change.Status, "Floor"})

	expect.NoError(t, a.Buffer().Type("!"))
	a.do(a.Save)
	expect.Alike(t, readFile(t, path), houseWith("Roof", "Roof tiles!", "[ ] Floor", "[x] Floor"))
	expect.Alike(t, a.State().Title(), workspace.TitlePlain)
	a.wantQuiet()
}

func TestAFileThatChangedWhileClosedMergesAgainAndAgain(t *testing.T) {
	a, path := openFile(t, house)
	a.change("Roof", "Roof tiles")
	a.close()
	for _, floor := range []string{"[~] Floor", "[x] Floor"} {
		replaceFile(t, path, houseWith("[ ] Floor", floor))
		b := a.desk.start(workspace.File(path))
		expect.Alike(t, b.text(), houseWith("Roof", "Roof tiles", "[ ] Floor", floor))
		b.wantQuiet()
		b.close()
	}
}

func TestSaveMergesWhatItFindsInTheFile(t *testing.T) {
	reached, _ := stall(t, "file.watch")
	a, path := openFile(t, house)
	reached()
	a.change("Roof", "Roof tiles")
	replaceFile(t, path, house+"  - Garden\n")
	a.do(a.Save)
	expect.Alike(t, readFile(t, path), houseWith("Roof", "Roof tiles")+"  - Garden\n")
}

func TestOnlyCollidingNodesOfAFileAreAskedAbout(t *testing.T) {
	a, path := openFile(t, house)
	a.change("[ ] Roof", "[~] Roof")
	a.change("[ ] Walls", "[~] Walls")
	theirs := strings.ReplaceAll(house, "[ ]", "[x]")
	replaceFile(t, path, theirs)
	a.awaitQuestion(theirs)
	conflicts := a.State().Question.Merged.Conflicts
	expect.Alike(t, []any{len(conflicts), conflicts[0].Label, conflicts[1].Label}, []any{2, "Roof", "Walls"})

	a.change("House", "Home") // after the question was put
	mine := a.text()
	a.do(with(a.Settle, []change.Side{change.Ours, change.Theirs}))
	expect.Alike(t, a.text(), "Home\n  - [~] Roof\n  - [x] Walls\n  - [x] Floor\n")
	a.desk.wantVersions(a.State().ID, mine, theirs)
	a.settle()
	expect.Alike(t, a.State().Question, nil)
}

func TestAFileThatIsEmptiedAndWrittenAMomentLaterIsNeverShownEmpty(t *testing.T) {
	a, path := openFile(t, house)
	a.change("Walls", "Walls!")
	a.do(a.Save)
	caret, full := a.Buffer().Selection(), a.text()+"  - Garden\n"
	a.Buffer().Observe(func(c buffer.Change) {
		if c.Outside && c.After.String() != full {
			t.Errorf("the window showed %q", c.After.String())
		}
	})
	var reads atomic.Int32
	defer failpoint.Install(func(at string) error {
		if at == "file.read" && reads.Add(1) == 3 {
			return os.WriteFile(path, []byte(full), 0o644)
		}
		return nil
	})()
	expect.NoError(t, os.Truncate(path, 0))
	// A date ahead leaves a slow machine more time.
	expect.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(library.WriteTime*9/10)))
	a.awaitText(full)
	expect.Alike(t, a.Buffer().Selection(), caret)
	expect.NoError(t, a.Buffer().Undo())
	expect.Alike(t, a.text(), house+"  - Garden\n")
}

func TestAFileThatStaysEmptyIsFollowedInTheEnd(t *testing.T) {
	t.Parallel()
	a, path := openFile(t, house)
	expect.NoError(t, os.Truncate(path, 0))
	a.awaitText("")
	a.desk.wantVersions(a.State().ID, house)
}

func TestTwoSpellingsOfOnePathAreOneDocument(t *testing.T) {
	a, path := openFile(t, house)
	// Where case counts, a link stands in for the second spelling.
	other := filepath.Join(filepath.Dir(path), "PLAN.werkbaum")
	if _, err := os.Stat(other); err != nil {
		expect.NoError(t, os.Link(path, other))
	}
	b := a.desk.start(workspace.File(other))
	expect.Alike(t, []any{b.State().ID, b.State().Access}, []any{a.State().ID, workspace.Asking})
}

func TestTwentyScriptsAndATypingWindowLoseNothing(t *testing.T) {
	const start = "House\n  - Scripts\n  - Typed "
	places := map[string]func(*desk) (*window, library.Plan){
		"document": func(d *desk) (*window, library.Plan) {
			doc, err := library.New(d.profile).Create("House", start)
			expect.NoError(d.t, err)
			return d.open(doc.ID), doc.AsPlan()
		},
		"file": func(d *desk) (*window, library.Plan) {
			path := planFile(d.t, start)
			return d.start(workspace.File(path)), library.Reading{}.At(path)
		},
		"shared": func(d *desk) (*window, library.Plan) {
			link := livetest.Start(d.t).Share("House", start).Link()
			return d.start(workspace.Location(link)), library.Reading{}.At(link)
		},
	}
	for name, open := range places {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, plan := open(newDesk(t))
			var scripts sync.WaitGroup
			var ended atomic.Int32
			for n := range 20 {
				scripts.Go(func() {
					defer ended.Add(1)
					add := func(text string) (string, error) {
						return strings.Replace(text, "Scripts\n", fmt.Sprintf("Scripts\n    - Task %d.\n", n), 1), nil
					}
					if _, err := plan.Edit(t.Context(), add); err != nil {
						t.Error(err)
					}
				})
			}
			defer scripts.Wait()
			w.Buffer().Select(buffer.At(len(start)))
			var typed string
			for keys := 0; ended.Load() < 20 || keys < 20; keys++ {
				w.await("editable", workspace.State.Editable)
				key := string(rune('a' + keys%26))
				expect.NoError(t, w.Buffer().Type(key)) // wherever the merges have left the caret
				if typed += key; keys%5 == 0 && w.State().Can.Save {
					w.Save(nil)
				}
				w.awaitStored()
			}
			w.desk.until("all tasks", func() bool { return strings.Count(w.text(), "Task") == 20 })
			if w.State().Can.Save {
				w.do(w.Save)
			}
			w.close()
			text, err := plan.Read(t.Context())
			expect.NoError(t, err)
			lines := strings.Split(text, "\n")
			expect.Alike(t, []any{len(lines), lines[len(lines)-1]}, []any{23, "  - Typed " + typed})
			expect.Alike(t, len(slices.Compact(slices.Sorted(slices.Values(lines)))), 23)
			w.wantQuiet()
		})
	}
}

func TestAScriptThatCollidesWithAKeyWarns(t *testing.T) {
	d := newDesk(t)
	storetest.Add(t, d.profile, "x", house)
	a := d.open("x")
	a.change("[ ] Roof", "[~] Roof")
	a.awaitStored()
	doc, err := library.New(d.profile).Get("x")
	expect.NoError(t, err)
	conflicts, err := doc.Merge(t.Context(), house, houseWith("[ ]", "[x]"))
	expect.NoError(t, err)
	expect.Alike(t, conflicts, 1)
	a.awaitText(houseWith("[ ]", "[x]"))
	a.await("the warning", func(s workspace.State) bool { return s.Overwritten != 0 })
	d.wantVersions("x", houseWith("[ ] Roof", "[~] Roof"))
}

func TestAWriteThatFailedButLandedIsNotMergedWithItself(t *testing.T) {
	d := newDesk(t)
	storetest.Add(t, d.profile, "x", house)
	a := d.open("x")
	mend := storetest.FailAt(t, "write.committed", errBroken)
	expect.NoError(t, a.press("  - Gar"))
	a.awaitTitle(workspace.TitleNotSaved)
	mend()
	a.write("den")
	d.wantStored("x", house+"  - Garden")
	d.wantVersions("x")
}

func TestAWindowSaysWhenItsLinesAreTakenBack(t *testing.T) {
	t.Parallel()
	m := newTeam(t, house)
	w := m.join()
	m.server.Disconnect()
	w.write("  - Garden\n  - Shed\n")
	m.quitOffline(w)
	m.server.Inject(nil)
	next := m.join()
	m.agree(house+"  - Garden\n  - Shed\n", next)
	theirs := houseWith("House", "Home")
	m.server.Write(m.address, theirs)
	m.agree(theirs, next)
	expect.Alike(t, next.State().Sharing.Setback, live.TakenBack)
	m.wantVersions(m.id, house+"  - Garden\n  - Shed\n")
	next.DismissSetback()
	expect.Alike(t, next.State().Sharing.Setback, live.NoSetback)
}

func TestAWindowSaysWhatGaveWayOnAFullDisk(t *testing.T) {
	storetest.OnSmallDisk(t, 8<<20, func(disk storetest.Disk) {
		d := deskIn(t, filepath.Join(disk.Dir, "profile"), store.Options{}, "x", "y")
		for n, reason := range []store.Reason{store.Automatic, store.OnDemand} {
			_, err := d.profile.AddVersion("y", strings.Repeat(fmt.Sprintln("- old", n), 150_000), reason)
			expect.NoError(t, err)
		}
		d.open("x").close() // which has set room aside for a rescue, and so frees none later
		a := d.open("x")
		disk.Fill()
		a.write(strings.Repeat("- a line\n", 10_000))
		expect.Alike(t, a.State().GaveWay, 1)
		expect.Alike(t, d.reasons("y"), []store.Reason{store.OnDemand})
		disk.Free()
	})
}
