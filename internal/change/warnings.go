package change

import "werkbaum/internal/notation"

// Warnings tells which warnings the new text has gained, and which of the old
// one's are gone. One that has only moved with its node is neither.
func (d *Difference) Warnings(before, after []notation.Warning) (gained, lost []notation.Warning) {
	type identity struct {
		code    notation.Code
		node    int // in the new tree
		subject string
	}
	identify := func(w notation.Warning, tree *notation.Tree, inNewTree func(int) int) identity {
		node, ok := tree.NodeAt(w.Line)
		switch {
		case w.Line == 0 || w.Code == notation.DuplicateID || w.Code == notation.UnknownDesc:
			return identity{w.Code, notation.None, w.Subject}
		case !ok || tree.Nodes[node].Line != w.Line:
			return identity{w.Code, notation.None, tree.Text()[w.Start:w.End]}
		case w.Code == notation.MixedGate: // it is about the group, whichever child comes first
			return identity{w.Code, inNewTree(tree.Nodes[node].Parent), ""}
		case w.Subject == tree.Nodes[node].Label:
			return identity{w.Code, inNewTree(node), ""}
		}
		return identity{w.Code, inNewTree(node), w.Subject}
	}
	same := func(node int) int { return node }
	unmatched := map[identity]int{}
	for _, w := range before {
		unmatched[identify(w, d.Before, d.Pairs.After)]++
	}
	for _, w := range after {
		if id := identify(w, d.After, same); unmatched[id] > 0 {
			unmatched[id]--
		} else {
			gained = append(gained, w)
		}
	}
	for _, w := range before {
		if id := identify(w, d.Before, d.Pairs.After); unmatched[id] > 0 {
			unmatched[id]--
			lost = append(lost, w)
		}
	}
	return gained, lost
}
