package live

import (
	"slices"

	"werkbaum/internal/linediff"
)

// maxTable bounds the table of the longest common subsequence.
const maxTable = 1_000_000

// Diff is the web editor's diff, tie for tie, so that a server which uses it
// finds the same conflicts. Changes far apart in a long text become one op.
func Diff(fromText, toText string) Ops {
	from, to, offset := Lines(fromText), Lines(toText), 0
	for len(from) > 0 && len(to) > 0 && from[0] == to[0] {
		from, to, offset = from[1:], to[1:], offset+1
	}
	for len(from) > 0 && len(to) > 0 && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	switch {
	case len(from) == 0 && len(to) == 0:
		return nil
	case len(from) == 0 || len(to) == 0 || len(from) > maxTable/len(to):
		return Ops{{Index: offset, Count: len(from), Lines: append([]string(nil), to...)}}
	}
	return walk(from, to, offset)
}

// fineOps keeps changes far apart separate, so that a patch collides with less.
func fineOps(from, to []string) (ops Ops) {
	for _, hunk := range linediff.Hunks(from, to) {
		ops = append(ops, Op{Index: hunk.AStart, Count: hunk.AEnd - hunk.AStart, Lines: append([]string(nil), to[hunk.BStart:hunk.BEnd]...)})
	}
	return ops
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
