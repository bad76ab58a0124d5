// Package filter narrows a plan to some of its nodes. One filter serves every
// view, export and command.
package filter

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"werkbaum/internal/notation"
)

// Filter is terms that must all hold. The zero value lets everything through.
// No method changes it.
type Filter []Term

// Term is one condition on a node.
type Term struct {
	Kind Kind
	Text string // without its sign or prefix
	Not  bool
}

// Kind says what a term looks at.
type Kind uint8

// The kinds of term.
const (
	Search  Kind = iota // Text is in the label, id, people, keywords or description, in any case
	Person              // the node is Text's, also by inheritance; without Text, it is a station of nobody's
	Keyword             // the node or an ancestor has it
	Is                  // Text is one of Conditions
	In                  // at or below the node that Text names: see outline.Find
)

// The conditions that are not the name of a status.
const (
	Open     = "open"
	Ready    = "ready"
	Waiting  = "waiting"
	Started  = "started"
	Closable = "closable"
	Finished = "finished"
	Late     = "late"
	Critical = "critical"
)

// HideFinished is the term behind that command.
var HideFinished = Term{Kind: Is, Text: Finished, Not: true}

// Conditions lists all that may follow "is:".
func Conditions() []string {
	conditions := []string{Open, Ready, Waiting, Started, Closable, Finished, Late, Critical}
	for status := notation.StatusNone; status <= notation.StatusDiscarded; status++ {
		conditions = append(conditions, status.String())
	}
	return conditions
}

// Status is the status that a term asks for, if it asks for one.
func (t Term) Status() (notation.Status, bool) {
	for status := notation.StatusNone; status <= notation.StatusDiscarded && t.Kind == Is; status++ {
		if status.String() == t.Text {
			return status, true
		}
	}
	return notation.StatusNone, false
}

var prefixes = [...]string{Search: "", Person: "@", Keyword: "&", Is: "is:", In: "in:"}

// Parse reads terms with white space between them. Double quotes keep words
// together, and make a search of what would be another kind of term.
func Parse(text string) (Filter, error) {
	var f Filter
	for text = notation.Normal(strings.TrimSpace(text)); text != ""; text = strings.TrimSpace(text) {
		var term Term
		if len(text) > 1 && text[0] == '-' && !unicode.IsSpace(rune(text[1])) {
			term.Not, text = true, text[1:]
		}
		for kind := Person; kind <= In && term.Kind == Search; kind++ {
			if prefix := prefixes[kind]; len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
				term.Kind, text = kind, text[len(prefix):]
			}
		}
		term.Text, text = cutWord(text)
		if term.Kind == Keyword && term.Text == "" {
			term.Kind, term.Text = Search, "&"
		}
		if term.Kind == Is {
			if term.Text = strings.ToLower(term.Text); !slices.Contains(Conditions(), term.Text) {
				return nil, fmt.Errorf("is:%s is no filter; after is: write one of %s", term.Text, strings.Join(Conditions(), ", "))
			}
		}
		if !slices.Contains(f, term) {
			f = append(f, term)
		}
	}
	return f, nil
}

// cutWord takes a word, or what stands in double quotes. In those, two stand for one.
func cutWord(text string) (word, rest string) {
	if !strings.HasPrefix(text, `"`) {
		end := strings.IndexFunc(text+" ", unicode.IsSpace)
		return text[:end], text[end:]
	}
	var parts []string
	for rest = text; strings.HasPrefix(rest, `"`); parts = append(parts, word) {
		word, rest, _ = strings.Cut(rest[1:], `"`)
	}
	return strings.Join(parts, `"`), rest
}

// String spells the term as Parse reads it.
func (t Term) String() string {
	text := t.Text
	if strings.ContainsFunc(text, unicode.IsSpace) || strings.HasPrefix(text, `"`) ||
		t.Kind == Search && (text == "" || strings.ContainsAny(text, "@&:-")) {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	if t.Not {
		return "-" + prefixes[t.Kind] + text
	}
	return prefixes[t.Kind] + text
}

// String spells the filter as Parse reads it.
func (f Filter) String() string {
	words := make([]string, len(f))
	for i, term := range f {
		words[i] = term.String()
	}
	return strings.Join(words, " ")
}

// Has reports whether a term is among the filter's.
func (f Filter) Has(term Term) bool { return slices.Contains(f, term) }

// Without is the filter less a term.
func (f Filter) Without(term Term) Filter {
	return slices.DeleteFunc(slices.Clone(f), func(t Term) bool { return t == term })
}

// With adds a term as a click does. It takes the place of those that it would
// leave next to nothing with: another person, branch, state or status.
func (f Filter) With(term Term) Filter {
	return append(slices.DeleteFunc(slices.Clone(f), term.replaces), term)
}

func (t Term) replaces(other Term) bool {
	switch {
	case t.Kind != other.Kind:
		return false
	case t.Text == other.Text:
		return true
	case t.Not || other.Not || t.Kind == Keyword:
		return false
	}
	return t.Kind != Is || !t.needsForecast() && !other.needsForecast()
}

// Toggle takes a term out if it is there, and else adds it.
func (f Filter) Toggle(term Term) Filter {
	if f.Has(term) {
		return f.Without(term)
	}
	return f.With(term)
}

// NeedsForecast reports whether Apply needs one.
func (f Filter) NeedsForecast() bool { return slices.ContainsFunc(f, Term.needsForecast) }

func (t Term) needsForecast() bool { return t.Kind == Is && (t.Text == Late || t.Text == Critical) }

// WantsDiscarded reports whether the filter asks for the nodes that are otherwise left out.
func (f Filter) WantsDiscarded() bool {
	return f.Has(Term{Kind: Is, Text: notation.StatusDiscarded.String()})
}
