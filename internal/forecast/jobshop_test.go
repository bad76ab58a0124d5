package forecast

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

type operation struct{ machine, days int }

// shop is a chain of operations for each job.
type shop [][]operation

// end writes the shop as a plan, with a person for each machine.
func (s shop) end() (end float64) {
	var text strings.Builder
	for j, job := range s {
		for i, op := range job {
			fmt.Fprintf(&text, "#j%d.%d &days.%d @m%d", j, i, op.days, op.machine)
			if i > 0 {
				fmt.Fprintf(&text, " :#j%d.%d", j, i-1)
			}
			text.WriteString("\n")
		}
	}
	for _, task := range scheduled(text.String()).Tasks {
		end = max(end, task.To)
	}
	return end
}

// optimum tries every order of the operations.
func (s shop) optimum() int {
	best := math.MaxInt
	next, jobFree, machineFree := make([]int, len(s)), make([]int, len(s)), make([]int, len(s[0]))
	var try func(left, end int)
	try = func(left, end int) {
		if left == 0 {
			best = min(best, end)
		}
		for j := range s {
			if next[j] == len(s[j]) || end >= best {
				continue
			}
			op := s[j][next[j]]
			job, machine := jobFree[j], machineFree[op.machine]
			done := max(job, machine) + op.days
			next[j], jobFree[j], machineFree[op.machine] = next[j]+1, done, done
			try(left-1, max(end, done))
			next[j], jobFree[j], machineFree[op.machine] = next[j]-1, job, machine
		}
	}
	try(len(s)*len(s[0]), 0)
	return best
}

func assertNearOptimum(t *testing.T, shops []shop, optimum func(i int) int) {
	t.Helper()
	excess := 0.0
	for i, s := range shops {
		end, best := s.end(), float64(optimum(i))
		if end < best {
			t.Errorf("shop %d ends at %v, before its optimum of %v", i, end, best)
		}
		excess += 100 * (end/best - 1) / float64(len(shops))
	}
	if t.Logf("%.1f %% above the optimum on average", excess); excess > 20 {
		t.Fail()
	}
}

func TestSmallJobShopsAgainstBruteForce(t *testing.T) {
	r, shops := rand.New(rand.NewPCG(1, 1)), make([]shop, 40)
	for i := range shops {
		shops[i] = make(shop, 3+i%2)
		for j := range shops[i] {
			for _, machine := range r.Perm(4 - i%2) {
				shops[i][j] = append(shops[i][j], operation{machine, 1 + r.IntN(20)})
			}
		}
	}
	assertNearOptimum(t, shops, func(i int) int { return shops[i].optimum() })
}

// The instances ft06 and ft10 of Fisher and Thompson (1963) and la01 of Lawrence
// (1984), with their proven optima: a job to a line, as machine and time in turn.
var published = []struct {
	optimum int
	jobs    string
}{
	{55, `2 1 0 3 1 6 3 7 5 3 4 6
		1 8 2 5 4 10 5 10 0 10 3 4
		2 5 3 4 5 8 0 9 1 1 4 7
		1 5 0 5 2 5 3 3 4 8 5 9
		2 9 1 3 4 5 5 4 0 3 3 1
		1 3 3 3 5 9 0 10 4 4 2 1`},
	{930, `0 29 1 78 2 9 3 36 4 49 5 11 6 62 7 56 8 44 9 21
		0 43 2 90 4 75 9 11 3 69 1 28 6 46 5 46 7 72 8 30
		1 91 0 85 3 39 2 74 8 90 5 10 7 12 6 89 9 45 4 33
		1 81 2 95 0 71 4 99 6 9 8 52 7 85 3 98 9 22 5 43
		2 14 0 6 1 22 5 61 3 26 4 69 8 21 7 49 9 72 6 53
		2 84 1 2 5 52 3 95 8 48 9 72 0 47 6 65 4 6 7 25
		1 46 0 37 3 61 2 13 6 32 5 21 9 32 8 89 7 30 4 55
		2 31 0 86 1 46 5 74 4 32 6 88 8 19 9 48 7 36 3 79
		0 76 1 69 3 76 5 51 2 85 9 11 6 40 7 89 4 26 8 74
		1 85 0 13 2 61 6 7 8 64 9 76 5 47 3 52 4 90 7 45`},
	{666, `1 21 0 53 4 95 3 55 2 34
		0 21 3 52 4 16 2 26 1 71
		3 39 4 98 1 42 2 31 0 12
		1 77 0 55 4 79 2 66 3 77
		0 83 3 34 2 64 1 19 4 37
		1 54 2 43 4 79 0 92 3 62
		3 69 4 77 1 87 2 87 0 93
		2 38 0 60 1 41 3 24 4 83
		3 17 1 49 4 25 0 44 2 98
		4 77 3 79 2 43 1 75 0 96`},
}

func TestPublishedJobShops(t *testing.T) {
	shops := make([]shop, len(published))
	for i, instance := range published {
		for line := range strings.Lines(instance.jobs) {
			var job []operation
			for words := strings.Fields(line); len(words) > 0; words = words[2:] {
				machine, _ := strconv.Atoi(words[0])
				days, _ := strconv.Atoi(words[1])
				job = append(job, operation{machine, days})
			}
			shops[i] = append(shops[i], job)
		}
	}
	assertNearOptimum(t, shops, func(i int) int { return published[i].optimum })
}
