package notation

import (
	"slices"
	"strings"
	"unicode"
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
	for _, token := range r.tokens {
		counts[token.Kind]++
		switch token.Kind {
		case TokenLabel:
			node.Label = code[token.Start:token.End]
		case TokenID:
			id, node.ID = token, token.Name(code)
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
		node.Label = r.joinLabel()
	}
	node.Label = Normal(node.Label)
	node.Focus = counts[TokenFocus] > 0
	node.People = r.collect(TokenPerson, counts[TokenPerson])
	node.Keywords = r.collect(TokenKeyword, counts[TokenKeyword])
	node.Deps = r.collect(TokenDependency, counts[TokenDependency])
	if box := h.parts[stageBox]; !box.empty() && h.status == StatusNone {
		return code[box.start+1 : box.end-1]
	}
	return ""
}

// joinLabel puts one space wherever white space stood between two parts of the label.
func (r *itemReader) joinLabel() string {
	var label strings.Builder
	done := 0
	for _, token := range r.tokens {
		if token.Kind != TokenLabel {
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
