package notation

import (
	"slices"

	"werkbaum/internal/plain"
)

// This file finds the places in a line where an edit cuts or inserts words.

func indexOf(tokens []Token, kind TokenKind) int {
	return slices.IndexFunc(tokens, func(t Token) bool { return t.Kind == kind })
}

func lastIndexOf(tokens []Token, kinds ...TokenKind) int {
	for i, token := range slices.Backward(tokens) {
		if slices.Contains(kinds, token.Kind) {
			return i
		}
	}
	return nowhere
}

// touches reports whether the token at i is of a kind, and starts where the one before it ends.
func touches(tokens []Token, i int, kind TokenKind) bool {
	return i > 0 && i < len(tokens) && tokens[i].Kind == kind && tokens[i].Start == tokens[i-1].End
}

// withPunctuation widens a token by what goes with it, such as the colon after an id.
func (l *Line) withPunctuation(tokens []Token, i int) Token {
	wide := tokens[i]
	if touches(tokens, i, TokenURL) && tokens[i-1].Kind == TokenPunctuation && l.text[tokens[i-1].Start] == '(' {
		wide.Start = tokens[i-1].Start
	}
	for i++; touches(tokens, i, TokenPunctuation) && !touches(tokens, i+1, TokenDependency); i++ {
		wide.End = tokens[i].End
	}
	return wide
}

// dependenciesFrom reads the list ":#a,#b" whose first id is the token at first.
func (l *Line) dependenciesFrom(tokens []Token, first int) (list Token, ids []string, last int) {
	for i := first; i == first || touches(tokens, i, TokenPunctuation) || touches(tokens, i, TokenDependency); i++ {
		if tokens[i].Kind == TokenDependency {
			ids, last = append(ids, tokens[i].Name(l.text)), i
		}
	}
	return Token{Start: tokens[first-1].Start, End: l.withPunctuation(tokens, last).End}, ids, last
}

// physicalParts splits label text where it goes on on the next line.
func (l *Line) physicalParts(token Token) (parts []Token) {
	for _, joint := range l.joints {
		if token.Start < joint.inText && joint.inText < token.End {
			if end := l.inText(joint.inContent-2) + 1; end > token.Start { // the space between them is in no line
				parts = append(parts, Token{Start: token.Start, End: end})
			}
			token.Start = joint.inText
		}
	}
	return append(parts, token)
}

// joinNeighbours makes one of the tokens that have only a gap between them.
func (l *Line) joinNeighbours(tokens []Token) (joined []Token) {
	for _, token := range tokens {
		if last := len(joined) - 1; last >= 0 && l.gapEnd(joined[last].End) >= token.Start {
			joined[last].End = token.End
		} else {
			joined = append(joined, token)
		}
	}
	return joined
}

// cut removes words of which no two are neighbours.
func (l *Line) cut(words ...Token) (edits []plain.Edit) {
	for _, word := range words {
		edit := l.removeWord(word)
		if len(edits) > 0 {
			edit.Start = max(edit.Start, edits[len(edits)-1].End)
		}
		edits = append(edits, edit)
	}
	return edits
}

// insertWord puts a token after the last of its kind, else where Print would.
func (l *Line) insertWord(tokens []Token, kind TokenKind, word string) []plain.Edit {
	last := lastIndexOf(tokens, kind)
	if last == nowhere {
		order := []TokenKind{TokenLabel, TokenID, TokenSize, TokenPerson, TokenKeyword, TokenDependency, TokenURL}
		last = lastIndexOf(tokens, order[:slices.Index(order, kind)]...)
	}
	for last+1 < len(tokens) && tokens[last+1].Start == tokens[last].End {
		last++
	}
	return []plain.Edit{{Start: tokens[last].End, End: tokens[last].End, Text: " " + word}}
}
