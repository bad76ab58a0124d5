package lsp

// This file holds what an editor shows all along a plan: colours, outline, folds and hints.

import (
	"slices"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
)

// Only the protocol's own types have a colour in every theme.
var (
	tokenTypes     = []string{"comment", "operator", "keyword", "variable", "number", "type", "macro", "string"}
	tokenModifiers = []string{"declaration"}
)

func tokenType(kind notation.TokenKind) (name string) {
	switch kind {
	case notation.TokenComment:
		return "comment"
	case notation.TokenSign, notation.TokenFold, notation.TokenContinuation, notation.TokenSeparator:
		return "operator"
	case notation.TokenBox, notation.TokenFocus:
		return "keyword"
	case notation.TokenID, notation.TokenDependency, notation.TokenBlockHead:
		return "variable"
	case notation.TokenSize:
		return "number"
	case notation.TokenPerson:
		return "type"
	case notation.TokenKeyword:
		return "macro"
	case notation.TokenURL, notation.TokenDescription:
		return "string"
	}
	return ""
}

func (d *document) semanticTokens(*params) (any, error) {
	data := []int{}
	var previous position
	for token := range notation.AllTokens(d.text) {
		kind, modifiers := slices.Index(tokenTypes, tokenType(token.Kind)), 0
		if kind < 0 {
			continue
		}
		if token.Kind == notation.TokenID {
			modifiers = 1
		}
		at := d.span(token.Start, token.End)
		if at.Start.Line > previous.Line {
			previous.Character = 0
		}
		data = append(data, at.Start.Line-previous.Line, at.Start.Character-previous.Character, at.End.Character-at.Start.Character, kind, modifiers)
		previous = at.Start
	}
	return object{"data": data}, nil
}

// lastLines tells for each node the last line of its subtree, with the `"` lines.
func (d *document) lastLines() []int {
	last := make([]int, len(d.tree.Nodes))
	for line := 1; line <= d.positions.Lines() && line != d.tree.SeparatorLine; line++ {
		if node, ok := d.tree.NodeAt(line); ok {
			last[node] = line
		}
	}
	for i := range last {
		last[i] = last[d.tree.Nodes[i].End-1]
	}
	return last
}

type symbol struct {
	Name           string   `json:"name"`
	Detail         string   `json:"detail,omitempty"`
	Kind           int      `json:"kind"`
	Range          span     `json:"range"`
	SelectionRange span     `json:"selectionRange"`
	Children       []symbol `json:"children,omitempty"`
}

func (d *document) symbols(*params) (any, error) {
	const (
		kindModule, kindField = 2, 8
		deepest               = 50 // editors refuse JSON that is nested much deeper
	)
	last := d.lastLines()
	var list func(nodes []int) []symbol
	list = func(nodes []int) []symbol {
		symbols := make([]symbol, len(nodes))
		for i, index := range nodes {
			node, line := &d.tree.Nodes[index], notation.LineAt(d.text, d.tree.Nodes[index].Offset)
			symbols[i] = symbol{
				Name: node.Label, Detail: strings.TrimSpace(node.Status.Box() + " " + node.Size.String()), Kind: kindField,
				Range: d.span(node.Offset, d.lineEnd(last[index])), SelectionRange: d.span(line.Head().End, line.End),
			}
			if node.Children != nil && node.Depth < deepest {
				symbols[i].Kind, symbols[i].Children = kindModule, list(node.Children)
			}
		}
		return symbols
	}
	return list(d.tree.Roots), nil
}

func (d *document) folds(*params) (any, error) {
	type fold struct {
		StartLine int `json:"startLine"`
		EndLine   int `json:"endLine"`
	}
	folds := []fold{}
	add := func(first, last int) { // both 1-based
		if last > first {
			folds = append(folds, fold{first - 1, last - 1})
		}
	}
	for i, last := range d.lastLines() {
		add(d.tree.Nodes[i].Line, last)
	}
	if d.tree.SeparatorLine == 0 {
		return folds, nil
	}
	head, last := 0, 0
	for token := range notation.AllTokens(d.text) {
		switch line := d.position(token.Start).Line + 1; {
		case line <= d.tree.SeparatorLine:
		case token.Kind == notation.TokenBlockHead:
			add(head, last)
			head, last = line, line
		case token.Kind == notation.TokenDescription && head > 0:
			last = line
		}
	}
	add(head, last)
	return folds, nil
}

func (d *document) hints(p *params) (any, error) {
	hints := []object{}
	for i := range d.tree.Nodes {
		line, facts := d.tree.Nodes[i].LastLine, &d.plan.Facts[i]
		if p.Range.Start.Line < line && line <= p.Range.End.Line+1 && facts.Needed && facts.DaysLeft > 0 {
			label := i18n.T("text.left", "Days", phrase.Days(facts.DaysLeft))
			hints = append(hints, object{"position": d.position(d.lineEnd(line)), "label": label, "paddingLeft": true})
		}
	}
	return hints, nil
}
