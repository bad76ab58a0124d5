package buffer

import (
	"strings"

	"werkbaum/internal/change"
	"werkbaum/internal/linediff"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// Find tells where an offset of Before lies in After. After a change from
// outside it has stayed with its node, wherever that went.
func (c Change) Find(offset int) int {
	if c.finder == nil {
		return c.Before.KeepPlace(At(offset), c.Edits).Caret
	}
	offset, _ = c.finder.offset(offset)
	return offset
}

// finder finds places again in a text whose nodes may have moved. Matching the
// nodes takes a while in a large plan, so it does that only for a place about
// which the edits leave a doubt.
type finder struct {
	before, after *Snapshot
	edits         []plain.Edit // at least one
	trail         *change.Trail
}

func newFinder(before, after *Snapshot, edits []plain.Edit, trail *change.Trail) *finder {
	return &finder{before, after, edits, trail}
}

// selection reports false if the caret's line is gone. A selection whose ends
// went different ways shrinks to the caret, since it would cover other nodes.
func (f *finder) selection(s Selection) (_ Selection, found bool) {
	if s.Empty() {
		caret, found := f.offset(s.Caret)
		return At(caret), found
	}
	start, end := s.Range()
	newStart, startFound := f.offset(start)
	newEnd, endFound := f.offset(end)
	if line := f.before.LineAt(end); end == f.before.LineStart(line) { // it belongs to the line above
		newEnd, endFound = f.offset(f.before.LineEnd(line - 1))
		newEnd = f.after.LineStart(f.after.LineAt(newEnd) + 1)
	}
	moved, found := Selection{newStart, newEnd}, endFound
	if s.Caret == start {
		moved, found = Selection{newEnd, newStart}, startFound
	}
	lines := func(text *Snapshot, start, end int) int { return text.LineAt(end) - text.LineAt(start) }
	together := moved == f.before.KeepPlace(s, f.edits) || lines(f.before, start, end) == lines(f.after, newStart, newEnd)
	if !startFound || !endFound || newStart > newEnd || !together {
		return At(moved.Caret), found
	}
	return moved, true
}

// offset reports false if the offset's line is gone, and then returns the place
// where it was.
func (f *finder) offset(offset int) (_ int, found bool) {
	byEdits := f.before.KeepPlace(At(offset), f.edits).Caret
	line := f.before.LineAt(offset)
	if f.before.LineStart(line) == f.before.Len() { // after the last line end
		return f.after.Len(), f.before.Len() == 0 || f.after.LineStart(f.after.LineCount()-1) == f.after.Len()
	}
	if f.trail == nil {
		if f.sureOf(line, f.after.LineAt(byEdits)) {
			return byEdits, true
		}
		f.trail = change.Follow(f.before.String(), f.after.String())
	}
	step, found := f.trail.Line(line)
	if !found {
		return byEdits, false
	}
	from, to := f.before.LineStart(step.From), f.after.LineStart(step.To)
	old, now := f.before.Slice(from, f.before.LineEnd(step.FromEnd-1)), f.after.Slice(to, f.after.LineEnd(step.ToEnd-1))
	return to + within(old, now, offset-from), true
}

// sureOf reports whether a line is as it was or was only typed in, and no equal
// one can have taken its place.
func (f *finder) sureOf(line, newLine int) bool {
	text := f.before.Line(line)
	if now := f.after.Line(newLine); text != now {
		return f.isKeystroke() && isNode(text) && isNode(now)
	}
	text = strings.TrimSpace(text)
	first, last := f.edits[0], f.edits[len(f.edits)-1]
	top, bottom := f.before.LineAt(first.Start), f.before.LineAt(last.End)
	const few = 64
	if grown := f.after.LineCount() - f.before.LineCount(); (line < top || line > bottom) && max(0, grown)+bottom-top < few {
		return text == "" || !hasLine(f.before, top, bottom, text) && !hasLine(f.after, top, bottom+grown, text)
	}
	return occursOnce(f.before.String(), text) && occursOnce(f.after.String(), text)
}

// isKeystroke reports whether all that happened is that a few letters came or went.
func (f *finder) isKeystroke() bool {
	const few = 4
	edit := f.edits[0]
	removed := f.before.Slice(edit.Start, min(edit.End, edit.Start+few+1))
	return len(f.edits) == 1 && (removed == "" || edit.Text == "") && len(removed+edit.Text) <= few && countBreaks(removed+edit.Text) == 0
}

func isNode(text string) bool {
	line := notation.LineAt(text, 0)
	return line.IsNode()
}

func hasLine(s *Snapshot, first, last int, text string) bool {
	for line := first; line <= last; line++ {
		if strings.TrimSpace(s.Line(line)) == text {
			return true
		}
	}
	return false
}

func occursOnce(text, part string) bool {
	_, rest, found := strings.Cut(text, part)
	return found && !strings.Contains(rest, part)
}

// within finds an offset again in the changed lines of one node.
func within(before, after string, offset int) int {
	const long = 4096 // beyond this, comparing letter by letter is not worth its time
	if len(before)+len(after) > long {
		return keepOffset(offset, false, Diff(before, after))
	}
	a, b := strings.Split(before, ""), strings.Split(after, "")
	var edits []plain.Edit
	length := func(letters []string) int { return len(strings.Join(letters, "")) }
	for _, hunk := range linediff.Hunks(a, b) {
		if start := length(a[:hunk.AStart]); start <= offset {
			edits = append(edits, plain.Edit{Start: start, End: length(a[:hunk.AEnd]), Text: strings.Join(b[hunk.BStart:hunk.BEnd], "")})
		}
	}
	return keepOffset(offset, false, edits)
}
