package notation

import "strings"

// Sign is the mark that ties a line to its siblings.
type Sign uint8

// The signs.
const (
	SignNone     Sign = iota
	SignAll           // "-"
	SignOptional      // "+"
	SignAny           // "|"
	SignOne           // "="
)

// String is the name that the JSON export gives the sign; "root" for none.
func (s Sign) String() string {
	return [...]string{"root", "all", "optional", "any", "one"}[s]
}

// Mark is the sign as it is written; empty for none.
func (s Sign) Mark() string {
	return [...]string{"", "-", "+", "|", "="}[s]
}

// Gate is the gate that a child with this sign gives its group.
func (s Sign) Gate() Gate {
	return [...]Gate{GateAll, GateAll, GateAll, GateAny, GateOne}[s]
}

// Gate says how many of a group of siblings must be done.
type Gate uint8

// The gates.
const (
	GateAll Gate = iota
	GateAny
	GateOne
)

// String is "all", "any" or "one".
func (g Gate) String() string { return g.Sign().String() }

// IsChoice reports whether one member of the group is enough.
func (g Gate) IsChoice() bool { return g != GateAll }

// Sign is the sign of an ordinary member of such a group.
func (g Gate) Sign() Sign {
	return [...]Sign{SignAll, SignAny, SignOne}[g]
}

// Status is what a node's box says.
type Status uint8

// The statuses. An unknown box reads as StatusNone.
const (
	StatusNone Status = iota
	StatusIdea
	StatusPlanned
	StatusHighRisk
	StatusInProgress
	StatusSkeleton
	StatusDone
	StatusProduction
	StatusDiscarded
)

var statuses = [...]struct {
	name, box string
	rank      int
}{
	StatusNone:       {"none", "", 0},
	StatusIdea:       {"idea", "[?]", 0},
	StatusPlanned:    {"planned", "[ ]", 1},
	StatusHighRisk:   {"high-risk", "[!]", 1},
	StatusInProgress: {"in-progress", "[~]", 2},
	StatusSkeleton:   {"skeleton", "[/]", 3},
	StatusDone:       {"done", "[x]", 4},
	StatusProduction: {"production", "[^]", 5},
	StatusDiscarded:  {"discarded", "[-]", 0},
}

// String is the status's name in exports, such as "in-progress".
func (s Status) String() string { return statuses[s].name }

// Box is the status as it is written, such as "[~]"; empty for StatusNone.
func (s Status) Box() string { return statuses[s].box }

// Rank says how far the work has come, from 0 to 5.
func (s Status) Rank() int { return statuses[s].rank }

// Started reports rank 2 or 3.
func (s Status) Started() bool { return s == StatusInProgress || s == StatusSkeleton }

// Finished reports rank 4 or 5.
func (s Status) Finished() bool { return s == StatusDone || s == StatusProduction }

// Realised reports whether the work is started or finished.
func (s Status) Realised() bool { return s.Started() || s.Finished() }

// Size is a T-shirt size. Its value, 1 to 6, is also its cost.
type Size uint8

// The sizes, smallest first.
const (
	SizeNone Size = iota
	SizeXS
	SizeS
	SizeM
	SizeL
	SizeXL
	SizeXXL
)

// String is "XS" to "XXL"; empty for SizeNone.
func (s Size) String() string {
	return [...]string{"", "XS", "S", "M", "L", "XL", "XXL"}[s]
}

// SizeNamed reads a size in either case, with or without its parentheses.
func SizeNamed(text string) (Size, bool) {
	for size := SizeXS; size <= SizeXXL; size++ {
		if strings.EqualFold(strings.Trim(text, "()"), size.String()) {
			return size, true
		}
	}
	return SizeNone, false
}

// Fold is a node's fold mark.
type Fold uint8

// The fold marks.
const (
	FoldNone   Fold = iota
	FoldClosed      // ">"
	FoldOpen        // "<"
)

// String is the mark as it is written; empty for FoldNone.
func (f Fold) String() string {
	return [...]string{"", ">", "<"}[f]
}
