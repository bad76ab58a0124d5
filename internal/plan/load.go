package plan

import (
	"cmp"
	"slices"

	"werkbaum/internal/notation"
)

// Load is how the days left are shared.
type Load struct {
	// Shares lists those with any work, the largest first, and then the
	// unassigned rest, if there is one.
	Shares []Share
	// Overloaded is the one of several people who has more than half, or "".
	Overloaded string
}

// Share is one person's part of the days left.
type Share struct {
	Person   string // without "@"; "" for the unassigned rest
	Days     float64
	Fraction float64 // above 0 and at most 1
}

// Percent is the share rounded half up.
func (s Share) Percent() int { return int(Round(100*s.Fraction, 0)) }

func (a *analysis) shareLoad() {
	// Sums that are equal on paper must be equal here, to be ordered by name.
	const decimals = 6
	days, unassigned := a.daysByPerson()
	load, total := &a.Load, a.Work.DaysLeft
	for person, own := range days {
		load.Shares = append(load.Shares, Share{person, Round(own, decimals), own / total})
	}
	slices.SortFunc(load.Shares, func(x, y Share) int {
		return cmp.Or(cmp.Compare(y.Days, x.Days), cmp.Compare(x.Person, y.Person))
	})
	if len(load.Shares) >= 2 && load.Shares[0].Days > Round(total/2, decimals) {
		load.Overloaded = load.Shares[0].Person
		a.warn(notation.Warning{Code: notation.AssigneeOverload, Subject: load.Overloaded, Percent: load.Shares[0].Percent()})
	}
	if unassigned > 0 {
		load.Shares = append(load.Shares, Share{"", Round(unassigned, decimals), unassigned / total})
	}
}

// daysByPerson lets the days rise to the node that names their people, so that
// a large team above many tasks is gone through once.
func (a *analysis) daysByPerson() (days map[string]float64, unassigned float64) {
	days = map[string]float64{}
	risen := make([]float64, len(a.nodes))
	for i := len(a.nodes) - 1; i >= 0; i-- {
		if a.Facts[i].Task {
			risen[i] = a.Facts[i].DaysLeft
		}
		switch node := &a.nodes[i]; {
		case risen[i] == 0:
		case len(node.People) > 0:
			for _, person := range node.People {
				days[person] += risen[i] / float64(len(node.People))
			}
		case node.Parent == notation.None:
			unassigned += risen[i]
		default:
			risen[node.Parent] += risen[i]
		}
	}
	return days, unassigned
}
