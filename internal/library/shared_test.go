package library_test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"werkbaum/internal/library"
	"werkbaum/internal/live/livetest"
)

func TestAnEditThatMeetsAMoveOnTheServerKeepsItsParent(t *testing.T) {
	const (
		base  = "Barn\n  - Walls\n    - Bricks\n    - Mortar\n  - Roof\n    - Tiles\n  - Floor"
		added = "Barn\n  - Walls\n    - Bricks\n    - Mortar\n  - Roof\n    - Tiles\n    - Gutter\n  - Floor"
		moved = "Barn\n  - Walls\n    - Bricks\n    - Mortar\n  - Floor\n    - Roof\n      - Tiles"
	)
	for name, c := range map[string]struct {
		before []string // what another writer makes of the text just before each patch
		want   string
	}{
		"a move": {[]string{moved}, moved + "\n      - Gutter"},
		"and then an edit of the line to be mended": {
			[]string{moved, "Barn\n  - Walls\n    - Bricks\n    - Mortar\n    - [x] Gutter\n  - Floor\n    - Roof\n      - Tiles"},
			moved + "\n      - [x] Gutter",
		},
	} {
		t.Run(name, func(t *testing.T) {
			server := livetest.Start(t)
			address := server.Share("Barn", base)
			var patches atomic.Int32
			server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				if r.Method == http.MethodPatch {
					if n := int(patches.Add(1)); n <= len(c.before) {
						server.Write(address, c.before[n-1])
					}
				}
				next.ServeHTTP(w, r)
			})
			must(library.Reading{}.At(address.Link()).Edit(t.Context(), func(string) (string, error) { return added, nil }))(t)
			if got := server.Get(address).Content; got != c.want {
				t.Errorf("the server has\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}
