package library_test

import (
	"errors"
	"path"
	"strings"
	"testing"

	"werkbaum/internal/library"
	"werkbaum/internal/live/livetest"
)

func TestAReadLinkIsReadAndNeverEditedOrNamed(t *testing.T) {
	server := livetest.Start(t)
	address := server.Share("Plan", "Roof")
	plan := library.Reading{}.At(address.ReadLink())
	if text, err := plan.Read(t.Context()); text != "Roof" {
		t.Errorf("read %q, %v", text, err)
	}
	if _, err := plan.Edit(t.Context(), func(string) (string, error) { return "Mine", nil }); !errors.Is(err, library.ErrReadLink) {
		t.Errorf("editing gave %v", err)
	}
	server.Inject(livetest.Unreachable)
	if _, err := plan.Read(t.Context()); err == nil || strings.Contains(err.Error()+plan.Name(), path.Base(address.ReadLink())) {
		t.Errorf("without its server: %v", err)
	}
}
