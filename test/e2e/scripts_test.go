package e2e

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"werkbaum/internal/live"
	"werkbaum/test/desktop"
	"werkbaum/test/expect"
)

const (
	scripts = 20
	typed   = " of a lead who types on and on while the scripts are at work"
)

// tasks is a plan with a line for each script, and a last one to type in.
func tasks(box, notes string) string {
	var text strings.Builder
	text.WriteString("Release\n")
	for i := range scripts {
		fmt.Fprintf(&text, "  - %s #t%d: Task %c\n", box, i, 'A'+i)
	}
	return text.String() + "  - Notes" + notes
}

// typeBesideScripts starts a script for each task, spread over the time that
// the typing takes, and returns the text that they all come to.
func typeBesideScripts(t *testing.T, d *desktop.Desktop, w *desktop.Window, plan ...string) string {
	w.Press("ctrl+End")
	var running sync.WaitGroup
	const perWave = 5
	for first := 0; first < scripts; first += perWave {
		for i := first; i < first+perWave; i++ {
			cmd := d.Command(program, append(append([]string{"set"}, plan...), fmt.Sprint("#t", i), "--status", "done")...)
			running.Go(func() {
				if output, err := cmd.CombinedOutput(); err != nil {
					t.Errorf("script %d: %v\n%s", i, err, output)
				}
			})
		}
		w.Type(typed[len(typed)*first/scripts : len(typed)*(first+perWave)/scripts])
	}
	running.Wait()
	want := tasks("[x]", typed)
	w.WaitText(want)
	return want
}

func TestScriptsAndATypingWindowOnADocument(t *testing.T) {
	d := start(t)
	w := openOn(d, "Plan", tasks("[ ]", ""))
	d.WaitStored("Plan", typeBesideScripts(t, d, w, "--doc", "Plan"))
}

func TestScriptsAndATypingWindowOnAFile(t *testing.T) {
	d := start(t)
	path := writeFile(t, d, "plan.werkbaum", tasks("[ ]", ""))
	w := d.Open(path)
	w.WaitText(tasks("[ ]", ""))
	want := typeBesideScripts(t, d, w, path)
	if content, err := os.ReadFile(path); err != nil || string(content) != tasks("[x]", "") {
		t.Errorf("before it is saved, the file holds %q, %v", content, err)
	}
	w.Press("ctrl+s")
	waitFile(d, path, want)
}

func TestScriptsAndATypingWindowOnASharedPlan(t *testing.T) {
	d := start(t)
	host, _ := serve(t, d, "127.0.0.1:0")
	address, _, err := live.Client{}.Share(t.Context(), "http://"+host, "Plan", tasks("[ ]", ""))
	expect.NoError(t, err)
	w := d.Open(address.Link())
	w.WaitText(tasks("[ ]", ""))
	waitOnServer(t, d, address, typeBesideScripts(t, d, w, address.Link()))
}
