package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
	"werkbaum/test/plangen"
)

var update = flag.Bool("update", false, "write the table of commands into the manual")

func TestTheManualListsTheTablesKeys(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("the manual writes Ctrl where a Mac has Cmd")
	}
	const path, marker = "../../docs/keys.md", "<!-- From here on: go test ./internal/ui -run Manual -update -->\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(string(page), marker)
	want += marker
	table := newRig(t, newProfile(t, "")).commands
	for _, menu := range slices.Concat(table.menus, table.local) {
		want += fmt.Sprintf("\n## %s\n\n| Command | Keys |\n|---|---|\n", menu.Label)
		for _, c := range menu.Items.Flat() {
			if len(c.Keys) > 0 {
				want += fmt.Sprintf("| %s | %s |\n", c.Label, strings.ReplaceAll(strings.Trim(fmt.Sprint(c.Keys), "[]"), " ", " or "))
			}
		}
	}
	if *update {
		err = os.WriteFile(path, []byte(want), 0o644)
	} else if string(page) != want {
		t.Errorf("%s is out of date; run this test with -update", path)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoKeyOrNameIsTakenTwiceAndNoKeyTypes(t *testing.T) {
	r := newRig(t, newProfile(t, ""))
	defer i18n.Use("en")
	for _, language := range i18n.Languages {
		i18n.Use(language.Code)
		taken := map[any]bool{}
		take := func(what any) {
			if taken[what] {
				t.Errorf("%s: %v is taken twice", language.Code, what)
			}
			taken[what] = true
		}
		for _, c := range r.commandTable().all() {
			take(c.Label)
			for _, chord := range c.Keys {
				if take(chord); len(chord.Key) == 1 && (chord.Mod&kit.Alt != 0 || chord.Mod&kit.Ctrl == 0) {
					t.Errorf("%v types a character on some keyboard", chord)
				}
			}
		}
	}
}

// TestNoCommandChangesTheTextWhileViewing runs even the commands that the table
// disables, and answers whatever they ask.
func TestNoCommandChangesTheTextWhileViewing(t *testing.T) {
	text := plangen.Realistic(30, 1, true)
	profile := newProfile(t, text)
	if _, err := profile.AddVersion("plan", "An earlier text", store.OnDemand); err != nil {
		t.Fatal(err)
	}
	holder, err := workspace.Start(profile, clockwork.NewRealClock(), workspace.Document("plan"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := holder.Shutdown(); err != nil {
			t.Error(err)
		}
	})
	r := newRig(t, profile)
	r.press(alt(fyne.KeyV))
	r.App.Clipboard().SetContent("pasted")
	viewed, random := r.Workspace.Buffer(), rand.New(rand.NewPCG(1, 2))

	// These end the viewing or reach outside the window; the languages are all alike.
	leftOut := []string{"Edit Here Anyway", "Answer the Notice…", "Delete Document", "Leave", "Close Window", "Share…", "Copy Diagram as Picture"}
	for _, c := range r.commands.all() {
		if slices.Contains(leftOut, c.Label) || strings.HasPrefix(c.Label, "Language:") {
			continue
		}
		r.panes.editor.GoToLine(2 + random.IntN(28))
		c.Run()
		r.answerAnything()
		r.documents.open(workspace.Document("plan"))
		r.settle()
		r.Workspace.ViewOnly()
		stored, err := profile.Load("plan")
		if changed := stored.Text != text || viewed.String() != text; err != nil || changed || r.front.state.Access != workspace.Viewing {
			t.Fatalf("after %q: changed %v, access %v, error %v", c.Label, changed, r.front.state.Access, err)
		}
	}
}

func (r *rig) answerAnything() {
	r.typeText("z\n")
	r.settle()
	overlays := r.frame.Canvas().Overlays()
	for overlays.Top() != nil {
		r.press(kit.Key(fyne.KeyEscape))
	}
}
