package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/git"
	"werkbaum/internal/workspace"
)

// withEditedFile opens a file, edits it without saving, and has another program write it.
func withEditedFile(t *testing.T, base, mine, theirs string) *rig {
	r, path := newRig(t, newProfile(t, "")), filepath.Join(t.TempDir(), "plan.werkbaum")
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(base)
	r.documents.open(workspace.File(path))
	r.untilText(base)
	if err := r.Workspace.Buffer().ReplaceAll(mine); err != nil {
		t.Fatal(err)
	}
	r.settle()
	write(theirs)
	return r
}

func (r *rig) decide(bandText string) {
	r.t.Helper()
	r.until("the band "+bandText, func() bool { return len(r.bands.shown) == 1 && strings.Contains(r.bands.shown[0].text, bandText) })
	// The band can come while a file is still being opened, when every edit is refused.
	r.until("the document to be open", func() bool { return !r.Workspace.State().Opening })
	r.bands.shown[0].actions[0].Run()
}

func TestWhatCameInIsSaidAndMarked(t *testing.T) {
	r := withEditedFile(t, "P\n- [ ] A\n- [ ] B\n", "P\n- mine\n- [ ] A\n- [ ] B\n", "P\n- [ ] A\n- [x] B\n")
	r.until("the line", func() bool { return r.notices.label.Text == "Came in: “B” is finished." })
	if got := r.panes.editor.Arrived(); !slices.Equal(got, []int{4}) {
		t.Errorf("lines %v are marked", got)
	}
	r.typeText("\n")
	if got := r.panes.editor.Arrived(); !slices.Equal(got, []int{5}) {
		t.Errorf("after a new line above, lines %v are marked", got)
	}
}

func TestEachNodeInConflictIsAskedAbout(t *testing.T) {
	r := withEditedFile(t, "[ ] A\n[ ] B\n[ ] C\nD\n", "[x] A\n[x] B\n[x] C\nD\n", "[~] A\n[~] B\n[~] C\nD @bo\n")
	r.decide("3 nodes need your decision")
	r.tap("Take Theirs")
	r.tap("Back")
	r.tap("Keep Mine")
	content := r.dialog().Content.(*fyne.Container).Objects
	content[len(content)-1].(*widget.Check).SetChecked(true)
	r.tap("Take Theirs")
	r.untilText("[x] A\n[~] B\n[~] C\nD @bo\n")
	r.until("the band to go", func() bool { return len(r.bands.shown) == 0 })
}

func TestConflictMarkersAreAChoiceThatCanBeUndone(t *testing.T) {
	const marked = "P\n<<<<<<< HEAD\n- [x] A\n- [x] B\n=======\n- [~] A\n- [~] B\n>>>>>>> topic\n- C\n"
	r := newRig(t, newProfile(t, marked))
	r.decide("git has left conflict markers in this text. 2 nodes")
	r.tap("Take the Second")
	r.tap("Take the First")
	r.untilText("P\n- [~] A\n- [x] B\n- C\n")
	r.press(ctrl(fyne.KeyZ))
	r.untilText(marked)
}

func TestGitsOwnMergeAsksOnlyAboutRealConflicts(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	dir := t.TempDir()
	path, ran := filepath.Join(dir, "plan.werkbaum"), filepath.Join(dir, "ran")
	run := func(args ...string) {
		_, err := git.Run(t.Context(), dir, append([]string{"-c", "user.name=Lead", "-c", "user.email=lead@example.org"}, args...)...)
		if (err != nil) != (args[0] == "merge") {
			t.Fatalf("git %s: %v", args[0], err)
		}
	}
	commit := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		run("add", ".")
		run("commit", "-m", "Edit")
	}
	run("init", "-b", "main")
	commit("P\n- [ ] Desks\n- [ ] Chairs\n- [ ] Lamps\n- One\n- Two\n- Three\n- Four\n")
	run("checkout", "-b", "topic")
	commit("P\n- [~] Desks\n- [ ] Chairs @ben\n- [ ] Lamps\n- One\n- Two\n- Three\n- Four\n- Five\n")
	run("checkout", "main")
	commit("P\n- [x] Desks\n- [ ] Chairs\n- [x] Lamps\n- One\n- Two\n- Three\n- Four\n")
	run("merge", "topic")
	run("config", "core.fsmonitor", "touch '"+ran+"'")

	r := newRig(t, newProfile(t, ""))
	r.documents.open(workspace.File(path))
	r.decide("1 node needs your decision")
	r.tap("Take the First")
	r.untilText("P\n- [x] Desks\n- [ ] Chairs @ben\n- [x] Lamps\n- One\n- Two\n- Three\n- Four\n- Five\n")
	if _, err := os.Stat(ran); err == nil {
		t.Error("opening the file ran a program that the repository names")
	}
}
