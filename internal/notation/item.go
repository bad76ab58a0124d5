package notation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// itemReader turns the tokens of items into nodes. One reader serves a whole
// parse, so that the nodes share a few allocations.
type itemReader struct {
	scanner
	names []string // the unused rest of the block that lists of names are cut from
}

// read fills in what the item says about itself. unknownBox is the character
// in its box if that is no status.
func (r *itemReader) read(code string, node *Node) (unknownBox string) {
	r.tokens = r.tokens[:0]
	h := r.item(code, 0, progress{})
	node.Sign, node.Status, node.Fold = h.sign, h.status, h.fold
	var counts [TokenStray + 1]int
	var id Token
	idAt, labelsBefore := 0, 0
	for i, token := range r.tokens {
		counts[token.Kind]++
		switch token.Kind {
		case TokenLabel:
			node.Label = code[token.Start:token.End]
		case TokenID:
			id, node.ID = token, token.Name(code)
			idAt, labelsBefore = i, counts[TokenLabel]
		case TokenSize:
			node.Size = readSize(code[token.Start:])
		case TokenURL:
			node.URL = code[token.Start:token.End]
		}
	}
	switch counts[TokenLabel] {
	case 0:
		node.Label = code[id.Start:id.End]
	case 1:
	default:
		node.Label = r.joinLabel(nil)
	}
	node.Label = Normal(node.Label)
	node.BareLabel = node.Label
	if node.ID != "" && counts[TokenLabel] > 0 {
		between := 0 < labelsBefore && labelsBefore < counts[TokenLabel]
		if shown := shownID(code, r.tokens[idAt:], between); shown != nil {
			node.Label = Normal(r.joinLabel(shown))
		}
	}
	node.Focus = counts[TokenFocus] > 0
	node.People = r.collect(TokenPerson, counts[TokenPerson])
	node.Keywords = r.collect(TokenKeyword, counts[TokenKeyword])
	node.Deps = r.collect(TokenDependency, counts[TokenDependency])
	if box := h.parts[stageBox]; !box.empty() && h.status == StatusNone {
		return code[box.start+1 : box.end-1]
	}
	return ""
}

// shownID takes the tokens from the id on, and returns those that the label
// shows: the id and any full stop after it. "issue #412" is a sentence that
// happens to give its node an id, while "#pay: Payments" is meant to.
func shownID(text string, tokens []Token, betweenWords bool) []Token {
	count := 1
	if len(tokens) > 1 && tokens[1].Kind == TokenPunctuation && tokens[1].Start == tokens[0].End && text[tokens[1].Start] == '.' {
		count++
	}
	first, _ := utf8.DecodeRuneInString(text[tokens[0].Start+1:])
	if strings.HasPrefix(text[tokens[count-1].End:], ":") || !betweenWords && !unicode.IsDigit(first) {
		return nil
	}
	return tokens[:count]
}

// joinLabel puts one space wherever white space stood between two parts of the
// label, among which it counts the given tokens.
func (r *itemReader) joinLabel(also []Token) string {
	var label strings.Builder
	done := 0
	for _, token := range r.tokens {
		if token.Kind != TokenLabel && !slices.Contains(also, token) {
			continue
		}
		if done > 0 && strings.ContainsFunc(r.code[done:token.Start], unicode.IsSpace) {
			label.WriteByte(' ')
		}
		label.WriteString(r.code[token.Start:token.End])
		done = token.End
	}
	return label.String()
}

// collect lists the names in the count tokens of a kind, each name once.
func (r *itemReader) collect(kind TokenKind, count int) []string {
	const (
		blockSize = 128
		few       = 16 // up to here, searching the list beats a map
	)
	if count == 0 {
		return nil
	}
	if len(r.names) < count {
		r.names = make([]string, max(count, blockSize))
	}
	names := r.names[:0]
	var seen map[string]bool
	if count > few {
		seen = make(map[string]bool, count)
	}
	for _, token := range r.tokens {
		if token.Kind != kind {
			continue
		}
		name := token.Name(r.code)
		if seen[name] || seen == nil && slices.Contains(names, name) {
			continue
		}
		if names = append(names, name); seen != nil {
			seen[name] = true
		}
	}
	r.names = r.names[len(names):]
	return slices.Clip(names)
}
