package change

import (
	"maps"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// followRenames makes the dependencies and description blocks of all three
// texts follow the ids that one side renamed. What the other side wrote about an
// old id then still means its node. It reports whether a text has changed.
func followRenames(texts *[3]string, matches [2]*matcher) (changed bool) {
	all := map[string]string{}
	for _, s := range []Side{Ours, Theirs} {
		renamed := renamedIDs(matches[s], matches[s.other()])
		// A side that still names an old id has not made a clean rename of it.
		for _, token := range mentions(texts[s], renamed) {
			delete(renamed, token.Name(texts[s]))
		}
		maps.Copy(all, renamed)
	}
	for s, text := range texts {
		var edits []plain.Edit
		for _, token := range mentions(text, all) {
			edits = append(edits, plain.Edit{Start: token.Start + len("#"), End: token.End, Text: all[token.Name(text)]})
		}
		texts[s], changed = plain.Apply(text, edits), changed || edits != nil
	}
	return changed
}

// renamedIDs maps the ids that a side renamed, and the other left alone, to their
// new names. It leaves out those of which either name also stands for another node.
func renamedIDs(side, other *matcher) map[string]string {
	var items []int
	for i, j := range side.to {
		if j != none && side.idsDiffer(i, j) && other.to[i] != none && other.b.items[other.to[i]].id == side.a.items[i].id {
			items = append(items, i)
		}
	}
	if items == nil {
		return nil
	}
	holders := map[string]int{}
	for _, o := range []*outline{side.a, side.b, other.b} {
		for i := range o.items {
			holders[o.items[i].id]++
		}
	}
	renamed := map[string]string{}
	for _, i := range items {
		// The node itself has the old id in two of the texts, and the new one in the third.
		if from, to := side.a.items[i].id, side.b.items[side.to[i]].id; holders[from] == 2 && holders[to] == 1 {
			renamed[from] = to
		}
	}
	return renamed
}

// mentions finds the dependencies and heads of blocks that name one of some ids.
func mentions(text string, ids map[string]string) (found []notation.Token) {
	if len(ids) == 0 {
		return nil
	}
	for token := range notation.AllTokens(text) {
		if (token.Kind == notation.TokenDependency || token.Kind == notation.TokenBlockHead) && ids[token.Name(text)] != "" {
			found = append(found, token)
		}
	}
	return found
}
