package plan

import (
	"cmp"
	"math/big"
	"slices"

	"werkbaum/internal/notation"
)

// Load is how the open work on the cheapest path is shared.
type Load struct {
	// Total is the sum of all margins.
	Total int
	// Shares lists those with any work, the largest first, and then the
	// unassigned rest, if there is one.
	Shares []Share
	// Overloaded is the one of several people who has more than half, or "".
	Overloaded string
}

// Share is one person's part of the open work.
type Share struct {
	Person string   // without "@"; "" for the unassigned rest
	Exact  *big.Rat // above 0 and at most 1
}

// Fraction is the share as a number from 0 to 1.
func (s Share) Fraction() float64 {
	fraction, _ := s.Exact.Float64()
	return fraction
}

// Percent is the share rounded half up.
func (s Share) Percent() int {
	percent := new(big.Rat).Mul(s.Exact, big.NewRat(100, 1))
	percent.Add(percent, big.NewRat(1, 2))
	return int(new(big.Int).Quo(percent.Num(), percent.Denom()).Int64())
}

// portion is work that a person shares with a team.
type portion struct{ margin, team int32 }

// shareOf adds portions over their least common denominator, and reduces only
// once. A big.Rat reduces after each sum, which is slow with teams of many sizes.
func shareOf(portions []portion, total int64) *big.Rat {
	sum, denominator := new(big.Int), big.NewInt(1)
	var team, small, each, product big.Int
	for _, p := range portions {
		team.SetInt64(int64(p.team))
		if each.QuoRem(denominator, &team, &small); small.Sign() != 0 {
			missing := small.Quo(&team, small.GCD(nil, nil, &small, &team))
			sum.Mul(sum, missing)
			each.Quo(denominator.Mul(denominator, missing), &team)
		}
		sum.Add(sum, product.Mul(&each, small.SetInt64(int64(p.margin))))
	}
	return new(big.Rat).SetFrac(sum, denominator.Mul(denominator, big.NewInt(total)))
}

func (a *analysis) shareLoad() {
	portions, unassigned := a.portions()
	total := int64(a.Load.Total)
	for person, own := range portions {
		a.Load.Shares = append(a.Load.Shares, Share{person, shareOf(own, total)})
	}
	slices.SortFunc(a.Load.Shares, func(x, y Share) int {
		return cmp.Or(y.Exact.Cmp(x.Exact), cmp.Compare(x.Person, y.Person))
	})
	if shares := a.Load.Shares; len(shares) >= 2 && shares[0].Exact.Cmp(big.NewRat(1, 2)) > 0 {
		a.Load.Overloaded = shares[0].Person
		a.warn(notation.Warning{Code: notation.AssigneeOverload, Subject: shares[0].Person, Percent: shares[0].Percent()})
	}
	if unassigned > 0 {
		a.Load.Shares = append(a.Load.Shares, Share{Exact: big.NewRat(int64(unassigned), total)})
	}
}

// portions lists the margins by person. Each rises to the node that names its people, so
// that a large team above many nodes is gone through once.
func (a *analysis) portions() (portions map[string][]portion, unassigned int) {
	portions = map[string][]portion{}
	risen := make([]int32, len(a.nodes))
	for i := len(a.nodes) - 1; i >= 0; i-- {
		a.Load.Total += a.Facts[i].Margin
		switch node, margin := &a.nodes[i], a.Facts[i].Margin+int(risen[i]); {
		case margin == 0:
		case len(node.People) > 0:
			for _, person := range node.People {
				portions[person] = append(portions[person], portion{int32(margin), int32(len(node.People))})
			}
		case node.Parent == notation.None:
			unassigned += margin
		default:
			risen[node.Parent] += int32(margin)
		}
	}
	return portions, unassigned
}
