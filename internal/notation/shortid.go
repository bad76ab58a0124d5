package notation

import (
	"strings"

	"werkbaum/internal/plain"
)

// ExpandShortID turns the node's id "#.x" into that of its nearest ancestor
// with a full id, plus ".x". There is no edit if either is missing.
func (l *Line) ExpandShortID() []plain.Edit {
	if !isShortID(l.ID()) {
		return nil
	}
	for ancestor, ok := l.NodeAbove(l.Indent); ok; ancestor, ok = ancestor.NodeAbove(ancestor.Indent) {
		if id := ancestor.ID(); isFullID(id) {
			return []plain.Edit{l.prefixID(id)}
		}
	}
	return nil
}

func isFullID(id string) bool { return id != "" && id[0] != '.' }

func isShortID(id string) bool {
	rest, ok := strings.CutPrefix(id, ".")
	return ok && isFullID(rest)
}

func (l *Line) idToken() (token Token, ok bool) {
	for _, token := range l.Tokens() {
		if token.Kind == TokenID {
			return token, true
		}
	}
	return Token{}, false
}

// ID is the item's id in NFC, or "".
func (l *Line) ID() string {
	if token, ok := l.idToken(); ok {
		return token.Name(l.text)
	}
	return ""
}

func (l *Line) prefixID(prefix string) plain.Edit {
	token, _ := l.idToken()
	return plain.Edit{Start: token.Start + 1, End: token.Start + 1, Text: prefix}
}
