package plangen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

var (
	sizes     = []string{"XS", "S", "M", "L", "XL", "XXL"}
	oddLabels = []string{
		"Go", "Paint the fence", "Größe prüfen", "要件を整理する", "設計と実装と試験をすべて年度末までに終わらせて引き渡す",
		"योजना की समीक्षा", "Launch 🚀", `R&D <b>"quoted"</b>, too`, "Проверить договор",
		"Ask every tenant of the building whether the lift may be switched off for a week in March",
		"Rindfleischetikettierungsüberwachungsaufgabenübertragungsgesetz",
	}
)

// Random returns a plan of exactly that many nodes in which everything that
// the notation allows is common: every sign, status and size, mixed gates,
// several roots, discarded subtrees, dependencies with cycles and unknown ids,
// fold marks, descriptions, and long labels in several scripts.
func Random(seed uint64, nodes int) string {
	rng := newRand(seed)
	r := randomPlan{rng: rng, nodes: nodes, boxPercent: oneOf(rng, 15, 40, 85), depPercent: oneOf(rng, 10, 25, 50)}
	for i := range nodes {
		r.writeNode(i)
	}
	if r.blocks.Len() > 0 {
		r.text.WriteString("---\n" + r.blocks.String())
	}
	return r.text.String()
}

type randomPlan struct {
	rng                    *rand.Rand
	nodes                  int
	boxPercent, depPercent int
	signs                  []string // the usual sign of each open group, outermost first
	text, blocks           strings.Builder
}

func (r *randomPlan) writeNode(index int) {
	level := r.nextLevel()
	indent := strings.Repeat("  ", level)
	r.text.WriteString(indent)
	if level > 0 || chance(r.rng, 20) {
		r.text.WriteString(r.sign(level))
	}
	r.maybe(r.boxPercent, "["+string(oneOf(r.rng, []byte("??  !~/x^-o")...))+"] ")
	r.maybe(20, oneOf(r.rng, "> ", "> ", "> ", "< "))
	fmt.Fprintf(&r.text, "#n%d: %s", index, oneOf(r.rng, oddLabels...))
	r.writeTokens()
	r.text.WriteString("\n")
	r.maybe(10, indent+"  \" Noted at the kick-off.\n")
	r.maybe(4, oneOf(r.rng, "\n", indent+"%% to be discussed\n"))
	if chance(r.rng, 10) {
		fmt.Fprintf(&r.blocks, "#n%d\n  First paragraph.\n\n  第二段落。\n", index)
	}
}

// nextLevel goes one level down, stays, or climbs; it leaves signs ending at that level.
func (r *randomPlan) nextLevel() int {
	level := len(r.signs)
	switch {
	case level == 0 || chance(r.rng, 35) || level == 1 && chance(r.rng, 70):
		r.signs = append(r.signs, oneOf(r.rng, "- ", "- ", "| ", "| ", "= "))
	case chance(r.rng, 4):
		r.signs = r.signs[:1]
	case level > 2 && chance(r.rng, 45):
		r.signs = r.signs[:2+r.rng.IntN(level-2)]
	}
	return len(r.signs) - 1
}

func (r *randomPlan) sign(level int) string {
	switch usual := r.signs[level]; {
	case chance(r.rng, 5):
		return oneOf(r.rng, "", "- ", "+ ", "| ", "= ")
	case usual == "- " && chance(r.rng, 30):
		return "+ "
	default:
		return usual
	}
}

func (r *randomPlan) writeTokens() {
	r.maybe(70, " ("+oneOf(r.rng, sizes...)+")")
	r.maybe(30, " @"+oneOf(r.rng, people[:4]...))
	r.maybe(10, " @"+oneOf(r.rng, people[:4]...))
	r.maybe(10, " &"+oneOf(r.rng, "legal", "outdoor"))
	r.maybe(8, " https://example.org/a?b=1&c=2")
	// An id one past the last is unknown.
	r.maybe(r.depPercent, fmt.Sprintf(" :#n%d", r.rng.IntN(r.nodes+1)))
	r.maybe(r.depPercent/4, fmt.Sprintf(" :#n%d,#n%d", r.rng.IntN(r.nodes), r.rng.IntN(r.nodes)))
	r.maybe(2, " !!!")
}

func (r *randomPlan) maybe(percent int, text string) {
	if chance(r.rng, percent) {
		r.text.WriteString(text)
	}
}
