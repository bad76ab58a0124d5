package format_test

import (
	"io"
	"strings"
	"testing"

	"werkbaum/internal/format"
	"werkbaum/internal/view"
	"werkbaum/test/plangen"
)

// These plans have all that is wrong while one is being typed, such as unknown ids and circles.
func TestEveryFormatWritesAnyPlan(t *testing.T) {
	for seed := range uint64(6) {
		text := plangen.Random(seed, 12)
		for _, f := range format.Written() {
			o := format.Options{Format: f, Today: monday}
			o.Picture.View, o.Picture.Today = view.Names()[int(seed)%len(view.Names())], monday
			if _, err := format.Write(t.Context(), io.Discard, "Roof :#typo\n"+text, o); err != nil {
				t.Errorf("%s, seed %d: %v", f.Name, seed, err)
			}
		}
	}
}

func TestAPageNamesAnUnknownDependencyByItsID(t *testing.T) {
	var page strings.Builder
	_, err := format.Write(t.Context(), &page, "Roof :#walls,#typo\n#walls: Walls\n", format.Options{Format: format.All.Named("html")})
	if err != nil || !strings.Contains(page.String(), "Walls, #typo") {
		t.Errorf("the page does not list both: %v", err)
	}
}
