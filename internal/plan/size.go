package plan

import "werkbaum/internal/notation"

// readSizes assumes the sizes that are not written, and checks those that are.
func (a *analysis) readSizes() {
	for i := len(a.nodes) - 1; i >= 0; i-- {
		node, facts := &a.nodes[i], &a.Facts[i]
		if node.Size == notation.SizeNone {
			facts.Size, facts.Assumed = a.assumeSize(i), true
			continue
		}
		facts.Size = node.Size
		facts.NeedsBreakdown = node.Size >= notation.SizeM && len(node.Children) == 0 && node.Status != notation.StatusDiscarded
		if node.Size < notation.SizeXXL && a.writtenVolume(i) >= 2*volume(node.Size) {
			facts.SizeConflict = true
			a.warn(notation.Warning{Line: node.Line, Code: notation.SizeConflict, Subject: node.Label, Size: node.Size})
		}
	}
}

func (a *analysis) assumeSize(parent int) notation.Size {
	if a.Facts[parent].Gate.IsChoice() {
		return a.sizeOfChoice(parent)
	}
	return a.sizeOfAll(parent)
}

func (a *analysis) sizeOfAll(parent int) notation.Size {
	var open [notation.SizeXXL + 1]int // how many of each size
	counting := false
	for _, child := range a.nodes[parent].Children {
		if counts(&a.nodes[child]) {
			counting = true
			open[a.cost(child)]++
		}
	}
	if !counting {
		return notation.SizeM
	}
	largest := notation.SizeXXL
	for largest > notation.SizeXS && open[largest] == 0 {
		largest--
	}
	if open[largest] >= 3 {
		return min(largest+1, notation.SizeXXL)
	}
	return largest
}

func (a *analysis) sizeOfChoice(parent int) notation.Size {
	pool := a.pool(make([]int, 0, 8), parent, counts)
	if len(pool) == 0 {
		return notation.SizeM
	}
	return max(notation.Size(a.cost(a.cheapest(pool))), notation.SizeXS)
}

// writtenVolume is what the written sizes of a node's children come to.
func (a *analysis) writtenVolume(parent int) int {
	sum, smallest := 0, 0
	for _, child := range a.nodes[parent].Children {
		if node := &a.nodes[child]; counts(node) && node.Size != notation.SizeNone {
			own := volume(node.Size)
			sum += own
			if smallest == 0 || own < smallest {
				smallest = own
			}
		}
	}
	if a.Facts[parent].Gate.IsChoice() {
		return smallest
	}
	return sum
}

// volume doubles with each size.
func volume(size notation.Size) int { return 1 << (size - notation.SizeXS) }

// AssumedSize is the size if it is assumed, and none if it is written.
func (f *Facts) AssumedSize() notation.Size {
	if f.Assumed {
		return f.Size
	}
	return notation.SizeNone
}
