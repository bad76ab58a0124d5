package notation

import (
	"slices"

	"werkbaum/internal/plain"
)

// RenameID replaces an id, given in NFC, in those tokens of the item that are
// of the given kinds: TokenID, TokenDependency or both.
func (l *Line) RenameID(from, to string, kinds ...TokenKind) ([]plain.Edit, error) {
	var edits []plain.Edit
	hasLabel := false
	for _, token := range l.Tokens() {
		hasLabel = hasLabel || token.Kind == TokenLabel
		if slices.Contains(kinds, token.Kind) && token.Name(l.text) == from {
			edits = append(edits, plain.Edit{Start: token.Start + len("#"), End: token.End, Text: to})
		}
	}
	return l.checked(edits, func(node *Node) {
		if slices.Contains(kinds, TokenID) && node.ID == from {
			if node.ID = Normal(to); !hasLabel {
				node.BareLabel = "#" + node.ID
			}
		}
		if slices.Contains(kinds, TokenDependency) {
			node.Deps = replaceName(node.Deps, from, Normal(to))
		}
	})
}

// replaceName keeps a list free of repeats: of two equal names, the first stays.
func replaceName(names []string, from, to string) []string {
	old, existing := slices.Index(names, from), slices.Index(names, to)
	if old < 0 || old == existing {
		return names
	}
	names[old] = to
	if existing < 0 {
		return names
	}
	return slices.Delete(names, max(old, existing), max(old, existing)+1)
}
