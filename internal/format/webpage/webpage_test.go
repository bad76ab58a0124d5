package webpage_test

import (
	"regexp"
	"strings"
	"testing"

	"werkbaum/internal/format/webpage"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

func TestTheListNestsAsThePlanDoes(t *testing.T) {
	const text = "A\n  - B\n    - C\n  - [-] Gone\n    - Also gone\n  - D\n    - E\nF\n  - G"
	for depth, want := range map[int]string{0: "([A([B([C])][D([E])])][F([G])])", 2: "([A([B][D])][F([G])])"} {
		var o webpage.Options
		var page strings.Builder
		o.Depth = depth
		if err := webpage.Write(t.Context(), &page, plan.Analyze(notation.Parse(text)), o); err != nil {
			t.Fatal(err)
		}
		parts := regexp.MustCompile(`</?ul>|</?li\b|\w+</b>`).FindAllString(page.String(), -1)
		short := strings.NewReplacer("<ul>", "(", "</ul>", ")", "<li", "[", "</li", "]", "</b>", "")
		if got := short.Replace(strings.Join(parts, "")); got != want {
			t.Errorf("at depth %d: %s, want %s", depth, got, want)
		}
	}
}

func TestADescriptionFlowsAsOnTheCard(t *testing.T) {
	const text = "A\n  \" It takes\n  \" 3 days\n  \" (or so):\n  \" - one item\n"
	var page strings.Builder
	if err := webpage.Write(t.Context(), &page, plan.Analyze(notation.Parse(text)), webpage.Options{}); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(page.String(), "It takes 3 days (or so):\n- one item") {
		t.Error("the page keeps the line ends within a sentence")
	}
}
