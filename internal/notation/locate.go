package notation

import "strings"

// Locate gives each warning that lacks it its range in the tree's text. The
// warnings are sorted by line.
func (t *Tree) Locate(warnings []Warning) {
	var place linePlaces
	number, start := 1, LineStart(t.text, 0)
	for i := range warnings {
		w := &warnings[i]
		if w.Line == 0 || w.End > 0 {
			continue
		}
		if node, ok := t.NodeAt(w.Line); ok && t.Nodes[node].Line == w.Line {
			number, start = w.Line, t.Nodes[node].Offset
		}
		for ; number < w.Line; number++ {
			_, start = LineEnd(t.text, start)
		}
		if place.number != number {
			place = t.placesOn(number, start)
		}
		found := place.of(w)
		w.Start, w.End = found.start, found.end
	}
}

// linePlaces are the parts of a line that a warning can point at.
type linePlaces struct {
	number      int
	text        string
	indentation span
	content     span // of the physical line, without white space at its ends
	label       span
	first       [TokenStray + 1]span // by kind
	named       map[string]span      // dependencies and keywords, with their "#" or "&"
}

func (t *Tree) placesOn(number, start int) linePlaces {
	end, _ := LineEnd(t.text, start)
	from := skipSpace(t.text[:end], start)
	p := linePlaces{number: number, text: t.text, indentation: span{start, from}}
	p.content = span{from, from + len(trimSpaceRight(t.text[from:end]))}
	if node, ok := t.NodeAt(number); !ok || t.Nodes[node].Line != number {
		return p
	}
	line := LineAt(t.text, start)
	p.named = map[string]span{}
	for _, token := range line.Tokens() {
		at := span{token.Start, token.End}
		if p.first[token.Kind].empty() {
			p.first[token.Kind] = at
		}
		switch token.Kind {
		case TokenLabel:
			p.label = span{p.first[TokenLabel].start, token.End}
		case TokenDependency, TokenKeyword:
			if name := Normal(t.text[token.Start:token.End]); p.named[name].empty() {
				p.named[name] = at
			}
		}
	}
	return p
}

func (p *linePlaces) of(w *Warning) span {
	var exact span
	switch w.Code {
	case UnknownStatus, XorConflict:
		exact = p.first[TokenBox]
	case UnknownDep:
		exact = p.named["#"+w.Subject]
	case DuplicateID:
		exact = p.first[TokenID]
	case MixedGate:
		exact = p.first[TokenSign]
	case SizeConflict:
		exact = p.first[TokenSize]
	case MixedIndent:
		exact = p.indentation
	case BadDate:
		exact = p.named[w.Subject]
	}
	if exact.empty() && (w.Code == BadDate || w.Code == BadSetting) {
		if at := strings.Index(p.text[p.content.start:p.content.end], w.Subject); at >= 0 {
			exact = span{p.content.start + at, p.content.start + at + len(w.Subject)}
		}
	}
	switch {
	case !exact.empty():
		return exact
	case !p.label.empty():
		return p.label
	}
	return p.content
}
