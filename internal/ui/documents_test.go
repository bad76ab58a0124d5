package ui

import (
	"strings"
	"testing"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

func TestANewWindowGetsNoSecretOnItsCommandLine(t *testing.T) {
	const id = "url:https://kim:secret@example.org/plan"
	profile := storetest.New(t, store.Options{})
	storetest.Add(t, profile, id, "Plan")
	started := make(chan []string, 1)
	r := newRig(t)
	opener := r.documents
	opener.newProcess = func(args ...string) error {
		started <- args
		return nil
	}
	opener.openInWindow(id)
	arg := (<-started)[0]
	if entry, err := profile.Resolve(strings.TrimPrefix(arg, "--doc=")); strings.Contains(arg, "secret") || entry.ID != id {
		t.Errorf("%s leads to %q: %v", arg, entry.ID, err)
	}
}
