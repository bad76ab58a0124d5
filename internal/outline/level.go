package outline

import (
	"cmp"
	"strings"

	"werkbaum/internal/notation"
)

const (
	defaultLevel = "  "
	// levelSample is how many bytes of a plan are read to learn its level.
	levelSample = 16 << 10
)

// level is the white space by which the plan indents a child.
func level(text string, offset int) string {
	step, _ := learnLevel(text, offset)
	return step
}

// outdentWidth is how much outdenting takes off selected lines. In a plan with
// only one step, indenting those lines has doubled it, and must be undone.
func outdentWidth(text string, offset int) int {
	step, seen := learnLevel(text, offset)
	width := notation.IndentWidth(step)
	if seen == 1 && width >= 2*len(defaultLevel) {
		return width / 2
	}
	return width
}

// learnLevel finds the commonest step near the offset, else at the top of the text.
func learnLevel(text string, offset int) (step string, seen int) {
	if near := offset - levelSample/2; near > 0 && !inDescriptions(text, offset) {
		step, seen = commonestStep(text, near)
	}
	if seen == 0 {
		step, seen = commonestStep(text, 0)
	}
	return cmp.Or(step, defaultLevel), seen
}

// commonestStep prefers the narrower of two steps that are equally common.
func commonestStep(text string, from int) (best string, seen int) {
	counts := map[string]int{}
	var above notation.Line
	line := notation.LineAt(text, from)
	for more := true; more && line.Start < from+levelSample && line.Kind != notation.LineSeparator; more = line.Advance() {
		if !line.IsNode() {
			continue
		}
		if above.Kind == notation.LineItem && line.Indent > above.Indent {
			step := stepBetween(&above, &line)
			if counts[step]++; counts[step] > seen || counts[step] == seen && notation.IndentWidth(step) < notation.IndentWidth(best) {
				best, seen = step, counts[step]
			}
		}
		above = line
	}
	return best, seen
}

// stepBetween is spaces unless the plan uses tabs, so that no-break spaces never spread.
func stepBetween(parent, child *notation.Line) string {
	if step, extends := strings.CutPrefix(child.Indentation(), parent.Indentation()); extends && strings.Trim(step, " \t") == "" {
		return step
	}
	return strings.Repeat(" ", child.Indent-parent.Indent)
}
