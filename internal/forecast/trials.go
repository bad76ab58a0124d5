package forecast

import (
	"context"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

const (
	mostTrials, fewestTrials = 200, 20
	// trialBudget bounds trials times the size of the problem, which keeps the
	// largest plans to seconds. Their dates vary least.
	trialBudget = 4_000_000
)

// Spread is the least and the most that a task takes in a trial, as multiples
// of its days. Its days are the likeliest, and the chance falls evenly to both ends.
type Spread struct{ Least, Most float64 }

// The spreads. Work overruns by more than it can ever come in early.
var (
	Usual     = Spread{0.75, 1.75}
	Uncertain = Spread{0.5, 3} // of high risk, or without a size
	Unknown   = Spread{0.5, 4} // both
)

// at is the multiple that this share of the trials stays below.
func (s Spread) at(share float64) float64 {
	width := s.Most - s.Least
	if share*width < 1-s.Least {
		return s.Least + math.Sqrt(share*width*(1-s.Least))
	}
	return s.Most - math.Sqrt((1-share)*width*(s.Most-1))
}

func isRisky(p *plan.Plan, node int) bool {
	return p.Tree.Nodes[node].Status == notation.StatusHighRisk
}

func isUnsized(p *plan.Plan, node int) bool {
	return p.Facts[node].Assumed && !p.Tree.Nodes[node].Schedule().HasDays
}

func spreadOf(p *plan.Plan, node int) Spread {
	switch risky, unsized := isRisky(p, node), isUnsized(p, node); {
	case risky && unsized:
		return Unknown
	case risky || unsized:
		return Uncertain
	}
	return Usual
}

// luck is a task's own dice. They are seeded by its label and not by its place,
// so that an edit elsewhere does not change its luck, nor does a what-if.
type luck struct {
	Spread
	dice rand.PCG
}

func (f *Forecast) findLuck() []luck {
	lucks, namesakes := make([]luck, len(f.Tasks)), make(map[string]uint64, len(f.Tasks))
	for i, task := range f.Tasks {
		label, hash := f.Plan.Tree.Nodes[task.Node].Label, fnv.New64a()
		hash.Write([]byte(label))
		lucks[i].Spread = spreadOf(f.Plan, task.Node)
		lucks[i].dice.Seed(hash.Sum64(), namesakes[label])
		namesakes[label]++
	}
	return lucks
}

// runTrials lets half of the tasks in each trial share one luck. Whoever
// underrates one task underrates others too; if all varied on their own, they
// would cancel out and a large plan would look certain.
func (f *Forecast) runTrials(ctx context.Context, r *run) error {
	size := len(r.before) + len(r.leaves) + len(r.workers)
	for i := range r.jobs {
		size += len(r.teams[r.jobs[i].team].members)
	}
	ends, lucks := make([]int, min(max(trialBudget/size, fewestTrials), mostTrials)), f.findLuck()
	for trial := range ends {
		common := (float64(trial) + 0.5) / float64(len(ends))
		for i := range r.jobs {
			l, share := &lucks[r.jobs[i].vertex], common
			if roll := l.dice.Uint64(); roll&1 == 0 {
				share = float64(roll>>11) / (1 << 53)
			}
			r.days[i] = r.jobs[i].days * l.at(share)
		}
		if err := r.play(ctx); err != nil {
			return err
		}
		for job := range r.jobs {
			ends[trial] = max(ends[trial], r.lastDay(int32(job)))
		}
	}
	slices.Sort(ends)
	metBy := func(percent int) int { return ends[(len(ends)*percent+99)/100-1] }
	f.End50, f.End85 = max(f.End, f.Workdays.Date(metBy(50))), max(f.End, f.Workdays.Date(metBy(85)))
	f.Assumes.Trials = len(ends)
	return nil
}
