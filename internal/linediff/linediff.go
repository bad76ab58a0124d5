// Package linediff compares two lists, most often the lines of two texts. It
// is the program's one diff, beside that which the protocol of shared documents
// prescribes.
//
// The result is small where people would say that little changed, though not
// always the smallest: time and memory grow about linearly.
package linediff

import (
	"slices"
	"sort"
)

// Hunk says that a[AStart:AEnd] became b[BStart:BEnd].
type Hunk struct{ AStart, AEnd, BStart, BEnd int }

const (
	// maxSteps bounds the exact search, whose memory grows with its square.
	maxSteps = 256
	// maxDepth bounds how often a list is split at its unique elements.
	maxDepth = 4
)

// Hunks lists the places where two lists differ, in order. No two of them touch.
// Of several equal elements in a row, the last count as added or removed.
func Hunks[T comparable](a, b []T) []Hunk {
	d := differ[T]{a: a, b: b}
	d.compare(Hunk{0, len(a), 0, len(b)}, 0)
	return d.hunks
}

// Kept gives for each element of a its place in b, or -1 if it is in a hunk.
func Kept[T comparable](a, b []T) []int {
	kept := make([]int, 0, len(a))
	for _, hunk := range append(Hunks(a, b), Hunk{len(a), len(a), len(b), len(b)}) {
		for len(kept) < hunk.AStart {
			kept = append(kept, len(kept)+hunk.BStart-hunk.AStart)
		}
		for len(kept) < hunk.AEnd {
			kept = append(kept, -1)
		}
	}
	return kept
}

type differ[T comparable] struct {
	a, b  []T
	hunks []Hunk
}

// A pair is the places of one element in both lists.
type pair struct{ a, b int }

func (d *differ[T]) compare(h Hunk, depth int) {
	for h.AStart < h.AEnd && h.BStart < h.BEnd && d.a[h.AStart] == d.b[h.BStart] {
		h.AStart, h.BStart = h.AStart+1, h.BStart+1
	}
	for h.AStart < h.AEnd && h.BStart < h.BEnd && d.a[h.AEnd-1] == d.b[h.BEnd-1] {
		h.AEnd, h.BEnd = h.AEnd-1, h.BEnd-1
	}
	a, b := d.a[h.AStart:h.AEnd], d.b[h.BStart:h.BEnd]
	if len(a) == 0 && len(b) == 0 {
		return
	}
	var common []pair
	if len(a) > 0 && len(b) > 0 && depth <= maxDepth {
		common, depth = commonElements(a, b, depth)
	}
	if len(common) == 0 {
		d.hunks = append(d.hunks, h)
		return
	}
	next := pair{h.AStart, h.BStart}
	for _, p := range append(common, pair{len(a), len(b)}) {
		d.compare(Hunk{next.a, h.AStart + p.a, next.b, h.BStart + p.b}, depth+1)
		next = pair{h.AStart + p.a + 1, h.BStart + p.b + 1}
	}
}

// commonElements finds elements that both lists have in the same order. It
// returns maxDepth if there are no more to be found between them.
func commonElements[T comparable](a, b []T, depth int) (common []pair, reached int) {
	if len(a)+len(b) > maxSteps {
		if common = inOrder(occurrences(a, b, true)); len(common) > 0 {
			return common, depth
		}
	}
	if common, ok := shortestPath(a, b); ok {
		return common, maxDepth
	}
	return inOrder(occurrences(a, b, false)), depth
}

// occurrences pairs the nth occurrence of an element in a with its nth in b.
func occurrences[T comparable](a, b []T, onlyUnique bool) (pairs []pair) {
	type tally struct{ inA, inB, next int }
	numbers := make(map[T]int, len(b))
	tallies := make([]tally, 0, len(b))
	following := make([]int, len(b))
	for j, element := range slices.Backward(b) {
		n, known := numbers[element]
		if !known {
			n = len(tallies)
			numbers[element], tallies = n, append(tallies, tally{next: -1})
		}
		following[j], tallies[n].next = tallies[n].next, j
		tallies[n].inB++
	}
	var of []*tally
	for i, element := range a {
		if n, known := numbers[element]; known {
			t := &tallies[n]
			if t.inA++; t.next >= 0 {
				pairs, of = append(pairs, pair{i, t.next}), append(of, t)
				t.next = following[t.next]
			}
		}
	}
	kept := pairs[:0]
	for i, p := range pairs {
		if !onlyUnique || of[i].inA == 1 && of[i].inB == 1 {
			kept = append(kept, p)
		}
	}
	return kept
}

func inOrder(pairs []pair) (kept []pair) {
	places := make([]int, len(pairs))
	for i, p := range pairs {
		places[i] = p.b
	}
	for _, i := range Rising(places) {
		kept = append(kept, pairs[i])
	}
	return kept
}

// Rising returns the indices of a longest rising subsequence. If the numbers
// are the old places of a list's elements, all others are the fewest that moved.
func Rising(numbers []int) []int {
	var tails []int // tails[n] ends the best subsequence of n+1 numbers
	before := make([]int, len(numbers))
	for i, number := range numbers {
		n := len(tails)
		if n > 0 && numbers[tails[n-1]] >= number {
			n = sort.Search(n, func(n int) bool { return numbers[tails[n]] >= number })
		}
		if n > 0 {
			before[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	for n := len(tails) - 1; n > 0; n-- {
		tails[n-1] = before[tails[n]]
	}
	return tails
}

// shortestPath is Myers' search for a longest common subsequence. It gives up
// on lists that differ in more than maxSteps elements.
func shortestPath[T comparable](a, b []T) (common []pair, ok bool) {
	// rows[steps][n] is how far into a a path gets with n removals and
	// steps-n additions.
	var rows [][]int
	entry := func(steps, n int) (x, from int) {
		switch {
		case steps == 0:
			return 0, 0
		case n == 0 || n < steps && rows[steps-1][n-1] < rows[steps-1][n]:
			return rows[steps-1][n], n
		}
		return rows[steps-1][n-1] + 1, n - 1
	}
	for steps := 0; steps <= maxSteps; steps++ {
		rows = append(rows, make([]int, steps+1))
		for n := 0; n <= steps; n++ {
			x, _ := entry(steps, n)
			y := x + steps - 2*n
			for x < len(a) && y < len(b) && a[x] == b[y] {
				x, y = x+1, y+1
			}
			if rows[steps][n] = x; x < len(a) || y < len(b) {
				continue
			}
			for ; steps >= 0; steps-- {
				start, from := entry(steps, n)
				for x := rows[steps][n] - 1; x >= start; x-- {
					common = append(common, pair{x, x + steps - 2*n})
				}
				n = from
			}
			slices.Reverse(common)
			return common, true
		}
	}
	return nil, false
}
