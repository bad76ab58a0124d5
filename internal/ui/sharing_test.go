package ui

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/live/livetest"
	"werkbaum/internal/workspace"
)

func TestTheBandSaysWhyAServerRefuses(t *testing.T) {
	for status, cause := range map[int]string{http.StatusInsufficientStorage: "is full", http.StatusInternalServerError: "damaged"} {
		server := livetest.Start(t)
		r := newRigOn(t, newProfile(t, "Plan"), workspace.Location(server.Share("Barn", "Barn").Link()))
		server.Inject(func(w http.ResponseWriter, request *http.Request, next http.Handler) {
			if request.Method == http.MethodPatch {
				w.WriteHeader(status)
			} else {
				next.ServeHTTP(w, request)
			}
		})
		r.typeText("Red ")
		r.until(cause, func() bool {
			return slices.ContainsFunc(r.bands.shown, func(b *band) bool { return strings.Contains(b.text, cause) })
		})
		if r.front.state.Sharing.Overdue {
			t.Errorf("status %d is told only after half a minute", status)
		}
	}
}
