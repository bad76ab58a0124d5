package editor

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// fold hides the lines after its head, up to and with the last. Lines count from 0.
type fold struct{ head, last int }

// foldAt returns the fold that a line can be the head of: that of a node with
// children or `"` lines, or that of the description part.
func foldAt(tree *notation.Tree, lines, line int) (fold, bool) {
	if line+1 == tree.SeparatorLine {
		return fold{line, lines - 1}, line < lines-1
	}
	index, found := tree.NodeAt(line + 1)
	if !found || tree.Nodes[index].Line != line+1 {
		return fold{}, false
	}
	node, next := &tree.Nodes[index], cmp.Or(tree.SeparatorLine, lines+1)
	if node.End < len(tree.Nodes) {
		next = tree.Nodes[node.End].Line
	}
	// Blank lines and comments after the branch stay in view.
	for last := next - 1; last > node.LastLine; last-- {
		if _, owned := tree.NodeAt(last); owned {
			return fold{line, min(last, lines) - 1}, true
		}
	}
	return fold{}, false
}

// folds are the parts of a text that are folded away. They change no text.
type folds struct {
	all   []fold // in order, also those inside others
	outer []fold
}

func (f *folds) set(all []fold) {
	slices.SortFunc(all, func(a, b fold) int { return a.head - b.head })
	f.all, f.outer = slices.CompactFunc(all, func(a, b fold) bool { return a.head == b.head }), nil
	for _, one := range f.all {
		if n := len(f.outer); n == 0 || one.head > f.outer[n-1].last {
			f.outer = append(f.outer, one)
		}
	}
}

// around finds the outer fold that has a line as its head or hides it.
func (f *folds) around(line int) (fold, bool) {
	i := sort.Search(len(f.outer), func(i int) bool { return f.outer[i].last >= line })
	if i < len(f.outer) && f.outer[i].head <= line {
		return f.outer[i], true
	}
	return fold{}, false
}

// showing returns a line, or the head of the fold that hides it.
func (f *folds) showing(line int) int {
	if one, found := f.around(line); found {
		return one.head
	}
	return line
}

// after returns the next line that shows.
func (f *folds) after(line int) int {
	if one, found := f.around(line); found {
		return one.last + 1
	}
	return line + 1
}

// hiddenAfter counts the lines that are folded away right after one that shows.
func (f *folds) hiddenAfter(line int) int { return f.after(line) - line - 1 }

func (f *folds) hiddenAbove(line int) (count int) {
	for _, one := range f.outer {
		if one.last < line {
			count += one.last - one.head
		}
	}
	return count
}

// nthShown returns the line that has so many shown lines above it.
func (f *folds) nthShown(n int) int {
	for _, one := range f.outer {
		if one.head < n {
			n += one.last - one.head
		}
	}
	return n
}

// remove opens the folds that a test picks, and tells whether there were any.
func (f *folds) remove(pick func(fold) bool) bool {
	if !slices.ContainsFunc(f.all, pick) {
		return false
	}
	f.set(slices.DeleteFunc(slices.Clone(f.all), pick))
	return true
}

// follow keeps the folds with their heads through a change. Their length is a
// guess until fit, and a fold whose head is gone opens.
func (f *folds) follow(change buffer.Change) {
	var kept []fold
	for _, one := range f.all {
		head, found := followHead(change, one.head)
		last := head + one.last - one.head
		if end := change.Before.LineEnd(one.last); !change.Outside && removedBy(change.Edits, change.Before.LineEnd(one.head)) < 0 {
			last = change.After.LineAt(change.Find(end))
		}
		if last = min(last, change.After.LineCount()-1); found && last > head {
			kept = append(kept, fold{head, last})
		}
	}
	f.set(kept)
}

// followHead goes by the end of the line, since a line that is split leaves its children to the second half.
func followHead(change buffer.Change, line int) (int, bool) {
	end := change.Before.LineEnd(line)
	if !change.Outside && removedBy(change.Edits, end) < 0 {
		return change.After.LineAt(change.Find(end)), true
	}
	content := strings.TrimSpace(lineHead(change.Before, change.Before.LineStart(line), end))
	found := change.After.LineAt(change.Find(end))
	if removedBy(change.Edits, end) < 0 || strings.TrimSpace(change.After.Line(found)) == content {
		return found, true
	}
	// A branch that is moved is removed in one place and inserted in another.
	shift := 0
	for _, edit := range change.Edits {
		if at := strings.Index(edit.Text, content); at >= 0 {
			found := change.After.LineAt(edit.Start + shift + at)
			return found, strings.TrimSpace(change.After.Line(found)) == content
		}
		shift += edit.Growth()
	}
	return 0, false
}

// removedBy returns the index of the edit that removes the byte at an offset, or -1.
func removedBy(edits []plain.Edit, offset int) int {
	return slices.IndexFunc(edits, func(edit plain.Edit) bool { return edit.Start <= offset && offset < edit.End })
}

// fit gives the folds the lengths that the tree of the present text says, and tells whether any changed.
func (f *folds) fit(tree *notation.Tree, lines int) bool {
	var fitted []fold
	for _, one := range f.all {
		if now, ok := foldAt(tree, lines, one.head); ok {
			fitted = append(fitted, now)
		}
	}
	changed := !slices.Equal(fitted, f.all)
	f.set(fitted)
	return changed
}
