// Package layout turns a plan into a diagram: the place of every node, and a
// scene of any part of it.
//
// Build works in passes over the shown nodes in text order: choose them
// (show.go), measure them (measure.go) and place them (place.go).
// No pass recurses, and each is linear.
package layout

import (
	"cmp"
	"slices"
	"time"

	"werkbaum/internal/calendar"
	"werkbaum/internal/filter"
)

// Kind is a way to arrange the tree.
type Kind uint8

// The layouts. Choices are stacked on a rail in all of them.
const (
	Columns    Kind = iota // the root's children side by side, all below them stacked
	Horizontal             // children side by side below their parent
	Vertical               // children stacked to the right of their parent
	Compact                // children stacked on a rail
)

// Kinds lists the layouts, the default first.
func Kinds() []Kind { return []Kind{Columns, Horizontal, Vertical, Compact} }

// String is the layout's name on the command line and in settings.
func (k Kind) String() string {
	return [...]string{"columns", "horizontal", "vertical", "compact"}[k]
}

// ParseKind is the reverse of String. An unknown name gives the default layout and false.
func ParseKind(name string) (Kind, bool) {
	at := slices.IndexFunc(Kinds(), func(k Kind) bool { return k.String() == name })
	return Kinds()[max(at, 0)], at >= 0
}

// Toggles switch parts of the diagram on and off. The zero value is the default.
type Toggles struct {
	ShowDiscarded    bool
	HidePath         bool // no marks of states, no dimming, no assumed sizes
	HideDependencies bool
	ShowIDs          bool
}

// Options say how to draw a plan. The zero value is the default.
type Options struct {
	Kind Kind
	Dark bool
	Toggles
	// ForOthers leaves out the hints for whoever edits the plan.
	ForOthers bool
	Wrap      Wrap
	// Unfold ignores the fold marks of the text.
	Unfold bool
	// Folds says of some nodes whether they are folded, whatever the text or
	// the filter says. Build does not change it.
	Folds map[int]bool

	// Filter narrows the picture to some nodes and the ways to them.
	Filter filter.Filter
	// Depth is how many levels are shown; 0 for all.
	Depth int
	// Kept are nodes that show whatever Filter and Depth say, such as one just added.
	Kept []int
	// Dropped are discarded nodes that show although the others do not.
	Dropped map[int]bool
	// Today is the day that dates count from. Without one, it is the clock's.
	Today calendar.Date
}

// Narrows reports whether a filter or a depth takes the place of the fold marks.
func (o *Options) Narrows() bool { return len(o.Filter) > 0 || o.Depth > 0 }

// Day is Today, or else the clock's day.
func (o *Options) Day() calendar.Date { return cmp.Or(o.Today, calendar.Of(time.Now())) }
