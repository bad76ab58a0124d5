package filedialog

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"werkbaum/internal/ui/kit"
)

type rig struct {
	t      *testing.T
	canvas fyne.Canvas
	posted chan func()
	chosen []string
}

// newRig makes a home with some files; a name that ends in "/" is a folder.
func newRig(t *testing.T, files ...string) *rig {
	dir := t.TempDir()
	for _, variable := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME"} {
		t.Setenv(variable, dir)
	}
	for _, name := range files {
		err := os.MkdirAll(filepath.Dir(dir+"/"+name), 0o700)
		if !strings.HasSuffix(name, "/") {
			err = os.WriteFile(filepath.Join(dir, name), []byte(`XDG_DOCUMENTS_DIR="$HOME/Dokumente"`), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	test.NewTempApp(t).Settings().SetTheme(kit.Theme{})
	r := &rig{t: t, canvas: test.NewTempWindow(t, kit.Column(0)).Canvas(), posted: make(chan func(), 16)}
	kit.UsePost(func(run func()) { r.posted <- run })
	return r
}

func (r *rig) request(purpose Purpose, name string, endings ...string) Request {
	return Request{Purpose: purpose, Title: "Ask", Dir: home(), Name: name, Endings: endings, Chosen: func(path string) { r.chosen = append(r.chosen, path) }}
}

func (r *rig) until(holds func() bool) {
	r.t.Helper()
	for !holds() {
		select {
		case run := <-r.posted:
			run()
		case <-time.After(time.Minute):
			r.t.Fatal("it did not happen")
		}
	}
}

func (r *rig) top() *kit.Dialog {
	dialog, _ := r.canvas.Overlays().Top().(*kit.Dialog)
	return dialog
}

func (r *rig) enter(text string) {
	for _, letter := range text {
		r.canvas.Focused().TypedRune(letter)
	}
	r.canvas.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
}

func TestOnlyFittingFilesAreListedUntilAllAreAskedFor(t *testing.T) {
	r := newRig(t, "a.WERKBAUM", "b.png", "sub/")
	c := showOwn(r.canvas, r.request(Read, "", ".werkbaum"))
	r.until(func() bool { return len(c.all) == 3 })
	if want := []entry{{"sub", true}, {"a.WERKBAUM", false}}; !slices.Equal(c.entries, want) {
		t.Errorf("it lists %v", c.entries)
	}
	if c.listAll(true); len(c.entries) != 3 {
		t.Errorf("it lists %v", c.entries)
	}
}

func TestAPlaceAndANewFolderLeadToThePath(t *testing.T) {
	r := newRig(t, "Dokumente/", "Documents/", "user-dirs.dirs")
	c := showOwn(r.canvas, r.request(Write, "plan.werkbaum"))
	r.until(func() bool { return len(c.places) > 0 })
	if runtime.GOOS == "linux" && c.places[1].name != "Dokumente" {
		t.Fatalf("the places are %v", c.places)
	}
	c.placeList.OnChoose(1)
	c.newFolder()
	r.enter("Move")
	r.until(func() bool { return r.top() == c.dialog })
	r.enter("")
	r.until(func() bool { return len(r.chosen) > 0 })
	if want := filepath.Join(c.places[1].dir, "Move", "plan.werkbaum"); r.chosen[0] != want || lookAt(want) != nothing {
		t.Errorf("it chose %q, want %q in a new folder", r.chosen, want)
	}
}

type answer struct {
	path string
	err  error
}

func (answer) Available() bool                                   { return true }
func (a answer) Choose(context.Context, Request) (string, error) { return a.path, a.err }

func TestAnEndingAddedToTheSystemsAnswerReplacesNothingUnasked(t *testing.T) {
	r := newRig(t, "plan.werkbaum")
	Show(r.canvas, answer{path: filepath.Join(home(), "plan")}, r.request(Write, "other.werkbaum"))
	r.until(func() bool { return r.top() == nil || r.top().Title != "Ask" })
	if r.top() == nil || len(r.chosen) > 0 {
		t.Fatalf("it chose %q without a question", r.chosen)
	}
	if r.top().Buttons[0].Tapped(nil); !slices.Equal(r.chosen, []string{filepath.Join(home(), "plan.werkbaum")}) {
		t.Errorf("it chose %q", r.chosen)
	}
}

func TestOurOwnDialogStandsInForAChooserThatFails(t *testing.T) {
	r := newRig(t, "plan.werkbaum")
	Show(r.canvas, answer{err: errors.New("no portal")}, r.request(Read, ""))
	waiting := r.top()
	r.until(func() bool { return r.top() != waiting })
	r.enter("plan.werkbaum")
	r.until(func() bool { return len(r.chosen) == 1 })
}
