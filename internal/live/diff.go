package live

import (
	"slices"
	"sort"
)

// maxTable bounds the table of the longest common subsequence.
const maxTable = 1_000_000

// Diff is the web editor's diff, tie for tie, so that a server which uses it
// finds the same conflicts. Changes far apart in a long text become one op.
func Diff(from, to string) Ops {
	return diff(Lines(from), Lines(to), 0, oneOp)
}

// fineDiff is Diff, except that it keeps changes far apart separate. A client
// merges with it, and so asks only about lines that really collide.
func fineDiff(from, to []string) Ops {
	return diff(from, to, 0, betweenAnchors)
}

// A differ compares two runs of lines, of which from starts at line offset.
type differ func(from, to []string, offset int) Ops

func diff(from, to []string, offset int, large differ) Ops {
	for len(from) > 0 && len(to) > 0 && from[0] == to[0] {
		from, to, offset = from[1:], to[1:], offset+1
	}
	for len(from) > 0 && len(to) > 0 && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	switch {
	case len(from) == 0 && len(to) == 0:
		return nil
	case len(from) == 0 || len(to) == 0:
		return oneOp(from, to, offset)
	case len(from) > maxTable/len(to):
		return large(from, to, offset)
	}
	return walk(from, to, offset)
}

func oneOp(from, to []string, offset int) Ops {
	return Ops{{Index: offset, Count: len(from), Lines: append([]string(nil), to...)}}
}

func walk(from, to []string, offset int) Ops {
	common, width := commonLengths(from, to), len(to)+1
	var ops Ops
	for i, j := 0, 0; i < len(from) || j < len(to); {
		if i < len(from) && j < len(to) && from[i] == to[j] {
			i, j = i+1, j+1
			continue
		}
		if len(ops) == 0 || ops[len(ops)-1].end() != offset+i {
			ops = append(ops, Op{Index: offset + i})
		}
		op := &ops[len(ops)-1]
		if i == len(from) || j < len(to) && common[i*width+j+1] >= common[(i+1)*width+j] {
			op.Lines = append(op.Lines, to[j])
			j++
		} else {
			op.Count++
			i++
		}
	}
	return ops
}

// commonLengths has, at i*(len(to)+1)+j, the length of the longest common
// subsequence of from[i:] and to[j:]. Within maxTable that is at most 1,000.
func commonLengths(from, to []string) []uint16 {
	numbers := make(map[string]int32, len(to))
	numbered := make([]int32, len(to))
	for j, line := range to {
		if numbers[line] == 0 {
			numbers[line] = int32(j + 1)
		}
		numbered[j] = numbers[line]
	}
	width := len(to) + 1
	table := make([]uint16, (len(from)+1)*width)
	for i, line := range slices.Backward(from) {
		row, below, number := table[i*width:], table[(i+1)*width:], numbers[line]
		for j := len(to) - 1; j >= 0; j-- {
			if numbered[j] == number {
				row[j] = below[j+1] + 1
			} else {
				row[j] = max(row[j+1], below[j])
			}
		}
	}
	return table
}

// An anchor is a line that both texts have exactly once.
type anchor struct{ from, to int }

// betweenAnchors is a patience diff: it keeps the most anchors that are in the
// same order in both texts, and compares what lies between them.
func betweenAnchors(from, to []string, offset int) Ops {
	var ops Ops
	var next anchor
	for _, a := range append(longestRising(anchors(from, to)), anchor{len(from), len(to)}) {
		ops = append(ops, diff(from[next.from:a.from], to[next.to:a.to], offset+next.from, oneOp)...)
		next = anchor{a.from + 1, a.to + 1}
	}
	return ops
}

func anchors(from, to []string) []anchor {
	inFrom, inTo := places(from), places(to)
	var found []anchor
	for i, line := range from {
		if j, ok := inTo[line]; ok && j >= 0 && inFrom[line] >= 0 {
			found = append(found, anchor{i, j})
		}
	}
	return found
}

// places gives each line's index, or -1 for a line that repeats.
func places(lines []string) map[string]int {
	place := make(map[string]int, len(lines))
	for i, line := range lines {
		if _, repeated := place[line]; repeated {
			i = -1
		}
		place[line] = i
	}
	return place
}

func longestRising(all []anchor) []anchor {
	var tails []int // tails[n] ends the best chain of n+1 anchors
	before := make([]int, len(all))
	for i, a := range all {
		n := sort.Search(len(tails), func(n int) bool { return all[tails[n]].to > a.to })
		if n > 0 {
			before[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	chain := make([]anchor, len(tails))
	for n := len(tails) - 1; n >= 0; n-- {
		chain[n] = all[tails[n]]
		if n > 0 {
			tails[n-1] = before[tails[n]]
		}
	}
	return chain
}

// coalesce joins the ops that lie closest until at most limit are left. One
// patch then carries the whole edit, and nobody sees half of it.
func coalesce(base []string, ops Ops, limit int) Ops {
	if len(ops) <= limit {
		return ops
	}
	gapBefore := func(i int) int { return ops[i].Index - ops[i-1].end() }
	byGap := make([]int, len(ops)-1)
	for i := range byGap {
		byGap[i] = i + 1
	}
	slices.SortStableFunc(byGap, func(a, b int) int { return gapBefore(a) - gapBefore(b) })
	joins := make([]bool, len(ops))
	for _, i := range byGap[:len(ops)-limit] {
		joins[i] = true
	}
	joined := make(Ops, 0, limit)
	for i, op := range ops {
		if !joins[i] {
			joined = append(joined, Op{Index: op.Index})
		}
		last := &joined[len(joined)-1]
		last.Lines = append(append(last.Lines, base[last.end():op.Index]...), op.Lines...)
		last.Count = op.end() - last.Index
	}
	return joined
}
