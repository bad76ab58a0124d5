package e2e

import (
	"strings"
	"testing"

	"werkbaum/internal/live"
	"werkbaum/test/expect"
)

func TestTypingGoesOnInANodeThatTheFileHasMoved(t *testing.T) {
	d := start(t)
	path := writeFile(t, d, "garden.werkbaum", "Garden\n- Fence\n  - Posts\n- Lawn\n- Pond\n- Shed\n")
	w := d.Open(path)
	name := strings.TrimSuffix(w.Title(), " — Werkbaum")
	w.Press("ctrl+Home", "Down", "Down", "End")
	w.Type(" of")
	d.WaitStored(name, "Garden\n- Fence\n  - Posts of\n- Lawn\n- Pond\n- Shed\n")
	writeFile(t, d, "garden.werkbaum", "Garden\n- Lawn\n- Pond\n- Shed\n  - Fence\n    - [x] Posts\n")
	d.WaitStored(name, "Garden\n- Lawn\n- Pond\n- Shed\n  - Fence\n    - [x] Posts of\n")
	w.Type(" oak")
	w.Press("ctrl+s")
	waitFile(d, path, "Garden\n- Lawn\n- Pond\n- Shed\n  - Fence\n    - [x] Posts of oak\n")
}

func TestTwoPeoplePressEnterAfterOneLine(t *testing.T) {
	d := start(t)
	host, _ := serve(t, d, "127.0.0.1:0")
	address, _, err := live.Client{}.Share(t.Context(), "http://"+host, "Team", "Team\n  - ann\n  - zoe")
	expect.NoError(t, err)
	a, b := d.Open(address.Link()), d.Open(address.Link())
	a.WaitTitle("Team")
	b.WaitTitle("Team")
	a.Press("ctrl+Home", "Down", "End", "Return")
	b.Press("ctrl+Home", "Down", "End", "Return")
	waitOnServer(t, d, address, "Team\n  - ann\n  - \n  - \n  - zoe")
	b.Type("bob")
	a.Type("alice")
	d.Wait("two lines", func() bool {
		doc, _ := live.Client{}.Get(t.Context(), address) // no answer is no text
		return doc.Content == "Team\n  - ann\n  - bob\n  - alice\n  - zoe" || doc.Content == "Team\n  - ann\n  - alice\n  - bob\n  - zoe"
	})
}

func TestConflictMarkersAreSettledByKeys(t *testing.T) {
	d := start(t)
	path := writeFile(t, d, "garden.werkbaum", "Garden\n<<<<<<< HEAD\n  - [x] Fence\n=======\n  - [~] Fence\n>>>>>>> topic\n  - Lawn\n")
	w := d.Open(path)
	w.WaitText("Garden\n<<<<<<< HEAD\n  - [x] Fence\n=======\n  - [~] Fence\n>>>>>>> topic\n  - Lawn\n")
	w.Press("F9", "Return", "Tab", "Tab", "Return", "ctrl+s") // Compare and Choose, Take the Second
	waitFile(d, path, "Garden\n  - [~] Fence\n  - Lawn\n")
}

func TestTheQuestionLeadsToTheWindowThatHoldsTheDocument(t *testing.T) {
	d := start(t)
	holder := openOn(d, "Plan", "Roof")
	asking := d.Open("--doc", "Plan")
	asking.WaitTitle("Plan (open elsewhere)")
	d.Wait("the holder to come to the front", func() bool {
		active, _ := d.Command("xdotool", "getactivewindow").Output() // for a moment, no window is
		if strings.TrimSpace(string(active)) == holder.ID {
			return true
		}
		d.Xdotool("key", "alt+g") // it does nothing until the window has been found
		return false
	})
}
