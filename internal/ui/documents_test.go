package ui

import (
	"strings"
	"testing"

	"werkbaum/internal/store/storetest"
)

func TestANewWindowGetsNoSecretOnItsCommandLine(t *testing.T) {
	const id = "url:https://kim:secret@example.org/plan"
	profile := newProfile(t, "Roof")
	storetest.Add(t, profile, id, "Plan")
	r := newRig(t, profile)
	r.documents.openInWindow(id)
	r.until("a window", func() bool { return len(r.started) == 1 })
	arg := r.started[0][0]
	if entry, err := profile.Resolve(strings.TrimPrefix(arg, "--doc=")); strings.Contains(arg, "secret") || entry.ID != id {
		t.Errorf("%s leads to %q: %v", arg, entry.ID, err)
	}
}
