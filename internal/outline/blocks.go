package outline

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// block is an "#id" line of the description part with the lines below it.
type block struct {
	owner        int // a node, or None
	start, idEnd int
	end          int // the start of the line after its text and the blank lines that follow
	lines        []descriptionLine
}

// blockList is the blocks with one id, which all have the same owner.
type blockList []block

func (list blockList) ownedBy(node int) blockList {
	if len(list) == 0 || list[0].owner != node {
		return nil
	}
	return list
}

func lazyBlocks(d *Draft) func() map[string]blockList {
	return sync.OnceValue(func() map[string]blockList { return readBlocks(d.text, d.tree) })
}

// readBlocks finds the blocks of a text by their ids.
func readBlocks(text string, tree *notation.Tree) map[string]blockList {
	blocks := map[string]blockList{}
	if tree.SeparatorLine == 0 {
		return blocks
	}
	_, at := notation.LineEnd(text, notation.TreeEnd(text))
	state := notation.StateAt(text, at)
	var open *block
	var tokens []notation.Token
	for at < len(text) {
		r, next := readRow(text, at)
		line := text[r.start:r.end]
		tokens, _ = state.Tokens(tokens[:0], line)
		switch at = next; {
		case len(tokens) > 0 && tokens[0].Kind == notation.TokenBlockHead:
			id := tokens[0].Name(line)
			owner, _ := tree.Lookup(id)
			blocks[id] = append(blocks[id], block{owner: owner, start: r.start, idEnd: r.start + tokens[0].End, end: next})
			open = &blocks[id][len(blocks[id])-1]
		case open == nil || notation.IsConflictMarker(line):
		case r.blank():
			open.lines = append(open.lines, descriptionLine{row: r, next: next, inBlock: true})
			if open.end == r.start {
				open.end = next
			}
		case tokens[0].Kind == notation.TokenDescription:
			written := notation.Normal(line[tokens[0].Start:tokens[0].End])
			open.lines, open.end = append(open.lines, descriptionLine{row: r, next: next, text: written, inBlock: true}), next
		case tokens[0].Kind == notation.TokenStray:
			open = nil
		case tokens[0].Kind == notation.TokenComment && r.indentEnd > r.start:
			open.end = next
		}
	}
	return blocks
}

// blocksBelow lists the blocks of some subtrees in text order.
func blocksBelow(text string, tree *notation.Tree, roots []int) (found []block) {
	blocks := readBlocks(text, tree)
	for _, root := range roots {
		for node := root; node < tree.Nodes[root].End && len(blocks) > 0; node++ {
			found = append(found, blocks[tree.Nodes[node].ID].ownedBy(node)...)
		}
	}
	sortBlocks(found)
	return found
}

func sortBlocks(blocks []block) {
	slices.SortFunc(blocks, func(a, b block) int { return cmp.Compare(a.start, b.start) })
}

// withoutBlocks adds the removal of blocks to the edits, in place of any edits
// inside them. The "---" goes with the last of what stands below it.
func (d *Draft) withoutBlocks(edits []plain.Edit, blocks []block) []plain.Edit {
	if len(blocks) == 0 {
		return edits
	}
	sortBlocks(blocks)
	edits = slices.DeleteFunc(edits, func(edit plain.Edit) bool {
		after, _ := slices.BinarySearchFunc(blocks, edit.Start+1, func(b block, at int) int { return cmp.Compare(b.start, at) })
		return after > 0 && edit.Start < blocks[after-1].end
	})
	var removals []plain.Edit
	for _, b := range blocks {
		removals = append(removals, d.removal(b.start, b.end))
	}
	separator := notation.TreeEnd(d.text)
	if strings.Trim(plain.Apply(d.text, removals)[separator:], "- \t\r\n") == "" {
		removals = []plain.Edit{{Start: separator, End: len(d.text)}}
	}
	return append(edits, removals...)
}

// removal removes whole lines, but for those that are about the whole plan.
func (d *Draft) removal(start, end int) plain.Edit {
	var kept strings.Builder
	for at := start; at < end; {
		r, next := readRow(d.text, at)
		if notation.IsConflictMarker(d.text[r.start:r.end]) || strings.HasPrefix(d.text[r.indentEnd:r.end], notation.SettingMark) {
			kept.WriteString(d.text[r.start:next])
		}
		at = next
	}
	return plain.Edit{Start: start, End: end, Text: kept.String()}
}
