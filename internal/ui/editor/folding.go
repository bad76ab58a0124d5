package editor

import (
	"image"
	"slices"
	"strconv"

	"werkbaum/internal/buffer"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/paint"
)

// Folding folds branches and the description part in the text pane.
type Folding struct{ editor *Editor }

// Toggle folds or unfolds the caret's branch, or the description part, in the text.
func (f *Folding) Toggle() {
	f.editor.command(func() error {
		a, tree := f.editor.area, f.editor.currentTree()
		line := a.folds.showing(f.editor.Caret().Line - 1)
		if tree.SeparatorLine > 0 && line+1 >= tree.SeparatorLine {
			f.toggleIn(tree, tree.SeparatorLine-1)
			return nil
		}
		node, found := tree.NodeAt(line + 1)
		if !found {
			return outline.ErrNoNode
		}
		if own := tree.Nodes[node]; !f.toggleIn(tree, own.Line-1) && own.Parent != notation.None {
			f.toggleIn(tree, tree.Nodes[own.Parent].Line-1)
		}
		return nil
	})
}

// toggleFold implements host.
func (e *Editor) toggleFold(line int) bool { return e.Folds.toggleIn(e.currentTree(), line) }

// toggleIn tells whether the line is one that folds.
func (f *Folding) toggleIn(tree *notation.Tree, line int) bool {
	a := f.editor.area
	if !a.folds.remove(func(one fold) bool { return one.head == line }) {
		one, ok := foldAt(tree, a.text().LineCount(), line)
		if !ok {
			return false
		}
		a.folds.set(append(slices.Clone(a.folds.all), one))
		if caret := f.editor.Caret().Line - 1; a.folds.showing(caret) != caret {
			a.buffer.Select(buffer.At(a.text().LineEnd(line)))
		}
	}
	a.raster.Refresh()
	f.editor.foldsChanged()
	return true
}

func (e *Editor) foldsChanged() {
	if e.OnFolds != nil {
		e.OnFolds()
	}
}

// Lines returns the heads of the folds, counted from 1.
func (f *Folding) Lines() (lines []int) {
	for _, one := range f.editor.area.folds.all {
		lines = append(lines, one.head+1)
	}
	return lines
}

// SetLines folds exactly these lines, counted from 1, of the latest plan. A
// fold that would hide the caret stays open.
func (f *Folding) SetLines(lines []int) {
	var all []fold
	tree, caret := f.editor.currentTree(), f.editor.Caret().Line-1
	for _, line := range lines {
		if one, ok := foldAt(tree, f.editor.area.text().LineCount(), line-1); ok && (caret <= one.head || caret > one.last) {
			all = append(all, one)
		}
	}
	f.editor.area.folds.set(all)
	f.editor.area.raster.Refresh()
}

// foldMark paints the arrow beside a line that is folded, or that can be while the pointer is in the margin.
func (d *drawing) foldMark(folded bool) {
	size := d.cell / 2
	x, y := d.gutter-d.cell/4, d.top+d.height/2
	for step := range size {
		reach := size - step
		strip := image.Rect(x-reach, y-size/2+step, x+reach-1, y-size/2+step+1)
		if folded {
			strip = image.Rect(x-size/2+step, y-reach, x-size/2+step+1, y+reach-1)
		}
		paint.Fill(d.dst, strip, d.quiet)
	}
}

// foldCount paints, behind a folded line, how many lines it hides.
func (d *drawing) foldCount(hidden int) {
	label, left := foldLabel(hidden), d.origin.X+d.layout.right()+d.cell
	ground := image.Rect(left, d.top+d.px(2), left+(buffer.Columns(label)+1)*d.cell, d.top+d.height-d.px(2))
	paint.Fill(d.body, ground, d.idleSelection)
	d.painter.Cells(d.body, label, paint.Pen{Font: d.font, Color: d.quiet}, float32(left+d.cell/2), d.top+d.baseline, float32(d.cell))
}

func foldLabel(hidden int) string { return "+" + strconv.Itoa(hidden) }

// foldControlAt finds the line whose arrow or count is at a point.
func (a *area) foldControlAt(g geometry, at image.Point) (line int, found bool) {
	s := g.spotAt(at.Y)
	if !s.above(g.bottom()) {
		return 0, false
	}
	if at.X >= g.gutter-g.cell && at.X < g.gutter+g.cell/2 {
		return s.line, s.into < 1
	}
	hidden, w := a.folds.hiddenAfter(s.line), g.wrap(s.line)
	if hidden == 0 || int(s.into) != w.count-1 {
		return 0, false
	}
	_, end := g.place(w.end)
	beyond := at.X - g.origin.X - end - g.cell
	return s.line, beyond >= 0 && beyond < (len(foldLabel(hidden))+1)*g.cell
}
