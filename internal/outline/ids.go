package outline

import (
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// idTokenAt finds the id, dependency or block head that the offset touches.
func idTokenAt(text string, offset int) (notation.Token, bool) {
	r := rowAt(text, offset)
	tokens, _ := notation.StateAt(text, offset).Tokens(nil, text[r.start:r.end])
	for _, token := range tokens {
		token.Start, token.End = token.Start+r.start, token.End+r.start
		if token.Kind.NamesID() && token.Start <= offset && offset <= token.End {
			return token, true
		}
	}
	return notation.Token{}, false
}

// DependencyAt finds the node in the tree that the dependency, or the head of a
// description block, at the offset names.
func DependencyAt(text string, offset int, tree *notation.Tree) (node int, ok bool) {
	token, ok := idTokenAt(text, offset)
	if !ok || token.Kind == notation.TokenID {
		return notation.None, false
	}
	return tree.Lookup(token.Name(text))
}

// IDAt is the id that RenameID would rename: the one that the offset touches,
// else that of the node there.
func IDAt(text string, offset int) (id string, ok bool) {
	id, _ = renamed(text, offset)
	return id, id != ""
}

// renamed also tells whether the id is that of the node at the offset.
func renamed(text string, offset int) (id string, own bool) {
	if token, ok := idTokenAt(text, offset); ok && token.Kind != notation.TokenID {
		return token.Name(text), false
	}
	node, _ := nodeAt(text, offset)
	return node.ID(), true
}

// RenameID renames the id at the caret (see IDAt) in its holder, in all
// dependencies and in the heads of description blocks. On a later holder of a
// duplicate id it renames that one alone, since all uses mean the first.
// The name may be given with its "#".
func RenameID(text string, selection Selection, name string) (Change, error) {
	from, own := renamed(text, selection.Caret)
	to := strings.TrimPrefix(strings.TrimSpace(name), "#")
	switch {
	case from == "":
		return Change{}, ErrNoID
	case !notation.IsName(to):
		return Change{}, ErrInvalidID
	case notation.Normal(to) == from:
		return Change{Selection: selection}, nil
	}
	tree := notation.Parse(text)
	if _, taken := tree.Lookup(notation.Normal(to)); taken {
		return Change{}, ErrIDTaken
	}
	holder := -1
	if first, ok := tree.Lookup(from); ok {
		holder = tree.Nodes[first].Offset
	}
	var edits []plain.Edit
	var err error
	if node, _ := nodeAt(text, selection.Caret); own && node.Start != holder {
		edits, err = node.RenameID(from, to, notation.TokenID)
	} else {
		edits, err = renameEverywhere(text, from, to, holder)
	}
	if err != nil {
		return Change{}, err
	}
	return carrying(selection, edits), nil
}

func renameEverywhere(text, from, to string, holder int) (edits []plain.Edit, err error) {
	line := notation.LineAt(text, 0)
	for more := true; more && line.Kind != notation.LineSeparator; more = line.Advance() {
		if line.Kind != notation.LineItem {
			continue
		}
		kinds := []notation.TokenKind{notation.TokenDependency}
		if line.Start == holder {
			kinds = append(kinds, notation.TokenID)
		}
		inLine, err := line.RenameID(from, to, kinds...)
		if err != nil {
			return nil, err
		}
		edits = append(edits, inLine...)
	}
	if line.Kind == notation.LineSeparator {
		edits = append(edits, renameBlockHeads(text, line.Next, from, to)...)
	}
	return edits, nil
}

func renameBlockHeads(text string, start int, from, to string) (edits []plain.Edit) {
	state := notation.StateAt(text, start)
	var tokens []notation.Token
	for r := range rows(text, start, len(text)) {
		line := text[r.start:r.end]
		tokens, _ = state.Tokens(tokens[:0], line)
		if len(tokens) > 0 && tokens[0].Kind == notation.TokenBlockHead && tokens[0].Name(line) == from {
			edits = append(edits, plain.Edit{Start: r.start + len("#"), End: r.start + tokens[0].End, Text: to})
		}
	}
	return edits
}

// ExpandAtColon expands the short id that the ":" before the caret follows.
// Call it after a ":" was typed. The change has no edits if there is no such id.
func ExpandAtColon(text string, selection Selection) Change {
	colon := selection.Caret - 1
	if colon >= 0 && text[colon] == ':' {
		line := notation.LineAt(text, colon)
		for _, token := range line.Tokens() {
			if token.Kind == notation.TokenID && token.End == colon {
				return ExpandLine(text, selection, colon)
			}
		}
	}
	return Change{Selection: selection}
}

// ExpandLine expands the short id of the line that holds the offset. Call it
// when the caret leaves a line that was typed in. The change has no edits if
// there is no such id.
func ExpandLine(text string, selection Selection, offset int) Change {
	line := notation.LineAt(text, offset)
	edits := line.ExpandShortID()
	if edits == nil || inDescriptions(text, offset) {
		return Change{Selection: selection}
	}
	return carrying(selection, edits)
}
