package guide

import (
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

func TestExamplesGiveNoWarnings(t *testing.T) {
	examples := strings.Split(Text, "```werkbaum\n")[1:]
	if len(examples) == 0 {
		t.Fatal("no examples")
	}
	for _, example := range examples {
		example, _, _ = strings.Cut(example, "```")
		if warnings := plan.Analyze(notation.Parse(example)).Warnings; len(warnings) > 0 {
			t.Errorf("%s gives %+v", example, warnings)
		}
	}
}

func TestEveryStatusIsExplained(t *testing.T) {
	for status := notation.StatusIdea; status <= notation.StatusDiscarded; status++ {
		if !strings.Contains(Text, "| `"+status.Box()+"` | `"+status.String()+"` |") {
			t.Errorf("%s is missing", status)
		}
	}
}
