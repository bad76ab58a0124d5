package lsp

// This file holds the features for ids, people and keywords.

import (
	"fmt"
	"slices"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plain"
)

func (d *document) complete(p *params) (any, error) {
	const kindValue, kindReference = 12, 18
	caret := d.offset(p.Position)
	offer, _ := outline.Complete(d.text, caret, d.tree)
	items := make([]object, len(offer.Candidates))
	for i, candidate := range offer.Candidates {
		own := plain.Edit{Start: offer.Start, End: offer.End, Text: candidate.Name}
		others := slices.DeleteFunc(offer.Accept(candidate).Edits, func(edit plain.Edit) bool { return edit == own })
		items[i] = object{
			"label": candidate.Name, "detail": candidate.Label, "kind": kindValue,
			// The editor would else sort them anew, and drop those that match by their label.
			"sortText": fmt.Sprintf("%03d", i), "filterText": d.text[offer.Start:caret] + candidate.Name,
			"textEdit": d.textEdits([]plain.Edit{own})[0], "additionalTextEdits": d.textEdits(others),
		}
		if offer.Kind == notation.TokenDependency {
			items[i]["kind"] = kindReference
		}
	}
	return object{"isIncomplete": true, "items": items}, nil
}

// mentions lists the tokens that name the id at a position, or that of the node there.
func (d *document) mentions(at position) (tokens []notation.Token) {
	id, ok := outline.IDAt(d.text, d.offset(at))
	if !ok {
		return nil
	}
	for token := range notation.AllTokens(d.text) {
		if token.Kind.NamesID() && token.Name(d.text) == id {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

func (d *document) location(token notation.Token) location {
	return location{d.uri, d.span(token.Start, token.End)}
}

func (d *document) definition(p *params) (any, error) {
	for _, token := range d.mentions(p.Position) {
		if token.Kind == notation.TokenID {
			return d.location(token), nil
		}
	}
	return nil, nil
}

func (d *document) references(p *params) (any, error) {
	found := []location{}
	for _, token := range d.mentions(p.Position) {
		if token.Kind != notation.TokenID || p.Context.IncludeDeclaration {
			found = append(found, d.location(token))
		}
	}
	return found, nil
}

func (d *document) prepareRename(p *params) (any, error) {
	caret := d.offset(p.Position)
	for _, token := range d.mentions(p.Position) {
		if token.Start <= caret && caret <= token.End {
			name := token.Start + len("#")
			return object{"range": d.span(min(name, caret), token.End), "placeholder": d.text[name:token.End]}, nil
		}
	}
	return nil, nil
}

func (d *document) rename(p *params) (any, error) {
	change, err := outline.RenameID(d.text, outline.At(d.offset(p.Position)), p.NewName)
	if err != nil {
		return nil, err
	}
	return d.workspaceEdit(change.Edits), nil
}
