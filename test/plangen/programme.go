package plangen

import (
	"math"
	"math/rand/v2"
	"strings"
)

const (
	deepestLevel = 6
	discarded    = "[-] "
)

var (
	departments = strings.Fields(`Admissions Radiology Pharmacy Laboratory Surgery Maternity Cardiology
		Catering Laundry Transport Reception Archive Purchasing Research Nursing Finance Security Emergency`)
	deliverables = []string{"roster", "floor plan", "handbook", "inventory", "booking form", "interface",
		"signage", "budget", "safety audit", "network", "records", "tender", "workflow", "equipment",
		"call system", "statistics", "access rules", "trial run"}
	activities    = strings.Fields("Draft Order Install Inspect Approve Relocate Renew Rehearse Survey Publish Calibrate")
	circumstances = []string{"in the east wing", "for night shifts", "with the insurer", "before the move",
		"at the Malmö site", "under the new rules"}
	alternatives = []string{"Lease", "Refurbish", "Commission new", "Share regional", "Keep present"}
	people       = strings.Fields("aiko bruno chloé dmitri esra farid gwen hamid ilse joão kemal lucy")

	// The boxes that are common in a branch that lies ahead, is under way, or is nearly over.
	stages = []string{"? ? ? ? !", " ~ ~ ~ //x!", "x^x^x^x~/"}
)

// item is a node of a realistic plan. Its sign and box end in a space.
type item struct {
	level, nodes           int // nodes counts the item and all below it
	sign, box, label, size string
	people                 []string
}

func (it item) caption() string {
	caption := it.label
	if it.size != "" {
		caption += " (" + it.size + ")"
	}
	for _, person := range it.people {
		caption += " @" + person
	}
	return caption
}

// branch is what a node hands down to its children.
type branch struct{ department, stage string }

type programme struct {
	rng   *rand.Rand
	items []item
}

func growProgramme(rng *rand.Rand, nodes int) []item {
	p := programme{rng: rng}
	if nodes > 0 {
		p.add(item{nodes: nodes, label: "New hospital campus"}, branch{departments[0], stages[1]})
	}
	return p.items
}

func (p *programme) add(it item, b branch) {
	p.decorate(&it, b.stage)
	p.items = append(p.items, it)
	below := it.nodes - 1
	switch {
	case below == 0:
	case it.level > 0 && it.level < deepestLevel-1 && below >= 2 && below <= 40 && chance(p.rng, 14):
		p.addChoice(it, b)
	default:
		p.addParts(it, b)
	}
}

func (p *programme) decorate(it *item, stage string) {
	if chance(p.rng, 92) {
		it.box = "[" + string(oneOf(p.rng, []byte(stage)...)) + "] "
	}
	if it.level > 0 && it.nodes == 1 && chance(p.rng, 3) {
		it.box = discarded
	}
	if chance(p.rng, 85) {
		it.size = p.sizeFor(it.nodes)
	}
	if chance(p.rng, 35) {
		first := p.rng.IntN(len(people) - 1)
		it.people = people[first : first+1]
		if chance(p.rng, 15) {
			it.people = people[first : first+2]
		}
	}
}

func (p *programme) sizeFor(nodes int) string {
	switch roll := p.rng.IntN(100); {
	case nodes > 150:
		return "XXL"
	case nodes > 30:
		return "XL"
	case nodes > 6, nodes == 1 && roll == 0:
		return "L"
	case nodes > 1, roll < 7:
		return "M"
	case roll < 45:
		return "XS"
	}
	return "S"
}

func (p *programme) addChoice(parent item, b branch) {
	subject, first := oneOf(p.rng, deliverables...), p.rng.IntN(len(alternatives)-2)
	for i, nodes := range p.divide(parent.nodes-1, 2+p.rng.IntN(2)) {
		child := item{level: parent.level + 1, nodes: nodes, sign: "| ", label: alternatives[first+i] + " " + subject}
		p.add(child, p.vary(b, parent.level))
	}
}

func (p *programme) addParts(parent item, b branch) {
	below := parent.nodes - 1
	evenFanOut := math.Pow(float64(below), 1/float64(deepestLevel-parent.level))
	for i, nodes := range p.divide(below, max(3+p.rng.IntN(5), int(math.Round(evenFanOut)))) {
		own := p.vary(b, parent.level)
		child := item{level: parent.level + 1, nodes: nodes, sign: "- ", label: p.label(own.department, nodes)}
		if i > 0 && chance(p.rng, 9) {
			child.sign = "+ "
		}
		p.add(child, own)
	}
}

// vary lets the branches near the root differ, and keeps deeper ones alike.
func (p *programme) vary(b branch, parentLevel int) branch {
	if parentLevel < 2 {
		b.department = oneOf(p.rng, departments...)
	}
	if parentLevel < 3 {
		b.stage = oneOf(p.rng, stages...)
	}
	return b
}

func (p *programme) label(department string, nodes int) string {
	label := department + " " + oneOf(p.rng, deliverables...)
	if nodes > 1 {
		return label
	}
	label = oneOf(p.rng, activities...) + " " + strings.ToLower(label)
	if chance(p.rng, 12) {
		label += " " + oneOf(p.rng, circumstances...)
	}
	return label
}

// divide cuts total into at most that many parts, of log-normal sizes and at least 1.
func (p *programme) divide(total, parts int) []int {
	parts = min(parts, total)
	cuts, length := make([]float64, parts), 0.0
	for i := range cuts {
		length += math.Exp(0.8 * p.rng.NormFloat64())
		cuts[i] = length
	}
	sizes, given := make([]int, parts), 0
	for i, cut := range cuts {
		upTo := int(math.Round(cut / length * float64(total-parts)))
		sizes[i], given = 1+upTo-given, upTo
	}
	return sizes
}
