package outline

import (
	"strings"

	"werkbaum/internal/notation"
)

const (
	defaultLevel = "  "
	// levelSample is how many bytes of a plan are read to learn its level.
	levelSample = 16 << 10
)

// level is the white space by which the plan indents a child: the commonest
// step near the offset, else at the top of the text.
func level(text string, offset int) string {
	if near := offset - levelSample/2; near > 0 && !inDescriptions(text, offset) {
		if step := commonestStep(text, near); step != "" {
			return step
		}
	}
	if step := commonestStep(text, 0); step != "" {
		return step
	}
	return defaultLevel
}

// commonestStep prefers the narrower of two steps that are equally common.
func commonestStep(text string, from int) (best string) {
	counts := map[string]int{}
	var above notation.Line
	line := notation.LineAt(text, from)
	for more := true; more && line.Start < from+levelSample && line.Kind != notation.LineSeparator; more = line.Advance() {
		if !line.IsNode() {
			continue
		}
		if above.Kind == notation.LineItem && line.Indent > above.Indent {
			step, extends := strings.CutPrefix(line.Indentation(), above.Indentation())
			if !extends || strings.Trim(step, " \t") != "" { // never write no-break spaces
				step = strings.Repeat(" ", line.Indent-above.Indent)
			}
			counts[step]++
			if lead := counts[step] - counts[best]; lead > 0 || lead == 0 && notation.IndentWidth(step) < notation.IndentWidth(best) {
				best = step
			}
		}
		above = line
	}
	return best
}
