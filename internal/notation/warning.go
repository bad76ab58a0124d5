package notation

import (
	"cmp"
	"slices"
)

// Code names a kind of warning, as exports spell it.
type Code string

// The warnings that the text alone gives.
const (
	UnknownStatus Code = "unknownStatus" // Subject: the character in the box
	UnknownDep    Code = "unknownDep"    // Subject: the id
	DuplicateID   Code = "duplicateId"   // Subject: the id; OtherLine: its first holder
	UnknownDesc   Code = "unknownDesc"   // Subject: the id
	DescStray     Code = "descStray"     // OtherLine: the "---", if no node stands above it

	ConflictMarker Code = "conflictMarker"
	MixedIndent    Code = "mixedIndent" // Subject: the label
)

// The warnings that computing a plan gives.
const (
	MixedGate        Code = "mixedGate"
	XorConflict      Code = "xorConflict"
	SizeConflict     Code = "sizeConflict"
	AssigneeOverload Code = "assigneeOverload"
	CheapApprox      Code = "cheapApprox"
)

// Warning is something odd in a plan, with what a message needs to say so.
type Warning struct {
	Line int // 1-based; 0 for the plan as a whole
	Code Code
	// Start and End are the bytes of the text that it is about; both 0 for the
	// plan as a whole. They may lie on a continuation of Line.
	Start, End int

	Subject   string // the id, character, label or person it is about
	OtherLine int    // a second line that is involved, or 0
	Size      Size   // the size that is in conflict
	Percent   int    // an overloaded person's share
	Cause     Cause  // why a date or a setting cannot be read
}

// SortWarnings sorts by line and code, and keeps the order of equal ones.
func SortWarnings(warnings []Warning) {
	order := func(a, b Warning) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Code, b.Code))
	}
	if !slices.IsSortedFunc(warnings, order) {
		slices.SortStableFunc(warnings, order)
	}
}
