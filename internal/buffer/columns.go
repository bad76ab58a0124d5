package buffer

// Column returns the display column of offset in its line, from 0.
func (s *Snapshot) Column(offset int) int {
	return s.root.columns(s.LineStart(s.LineAt(offset)), s.clamp(offset))
}

// AtColumn returns the character of a line that covers a display column: its
// offset and the column at which it starts. Past the line's end, that end.
func (s *Snapshot) AtColumn(line, column int) (offset, startColumn int) {
	return s.root.advance(s.LineStart(line), s.LineEnd(line), column)
}

// columns measures the text from start to end. Whole nodes remember their
// width, so a very long line is measured only once.
func (n *node) columns(start, end int) int {
	if start >= n.size || end <= 0 {
		return 0
	}
	whole := start <= 0 && end >= n.size
	if known := n.measured.Load(); whole && known > 0 {
		return int(known) - 1
	}
	total := 0
	if n.children == nil {
		total = Columns(n.text[max(start, 0):min(end, n.size)])
	}
	for _, child := range n.children {
		total += child.columns(start, end)
		start, end = start-child.size, end-child.size
	}
	if whole {
		n.measured.Store(int32(total) + 1)
	}
	return total
}

// advance walks from start towards end over at most room columns, and returns
// where it stopped and the columns passed.
func (n *node) advance(start, end, room int) (offset, passed int) {
	if known := int(n.measured.Load()) - 1; known >= 0 && known <= room && start <= 0 && end >= n.size {
		return n.size, known
	}
	if n.children == nil {
		return n.advanceInLeaf(max(start, 0), min(end, n.size), room)
	}
	for _, child := range n.children {
		if start < offset+child.size {
			reached, columns := child.advance(start-offset, end-offset, room-passed)
			passed += columns
			if reached < child.size {
				return offset + reached, passed
			}
		}
		offset += child.size
	}
	return offset, passed
}

func (n *node) advanceInLeaf(start, end, room int) (offset, passed int) {
	if room >= end-start {
		if columns := n.columns(start, end); columns <= room {
			return end, columns
		}
	}
	for start < end {
		cluster, columns := FirstCluster(n.text[start:end])
		if passed+columns > room {
			break
		}
		start, passed = start+len(cluster), passed+columns
	}
	return start, passed
}
