package outline

import (
	"errors"
	"fmt"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/notation"
)

// Values are fields as a script or an agent spells them. A nil one stays as it
// is, and an empty one is removed. Nodes are references for Find.
type Values struct {
	Label, Description, ID, Link *string
	Status, Size, Sign           *string
	Days, Start, Due             *string

	People, AddPeople, RemovePeople       []string
	Keywords, AddKeywords, RemoveKeywords []string
	Needs, AddNeeds, RemoveNeeds          []string
}

// Fields reads the values for a plan.
func (v *Values) Fields(tree *notation.Tree) (fields []Field, err error) {
	for _, value := range []struct {
		text *string
		read func(string) Field
	}{
		{v.Label, Label}, {v.Description, Description}, {v.ID, ID}, {v.Link, Link},
		{v.Status, statusNamed}, {v.Size, sizeNamed}, {v.Sign, signNamed},
		{v.Days, daysSpelled}, {v.Start, dateSpelled(Start)}, {v.Due, dateSpelled(Due)},
	} {
		if value.text != nil {
			fields = append(fields, value.read(*value.text))
		}
	}
	needs := func(how How, references ...string) Field {
		targets, err := FindAll(tree, references...)
		if err != nil {
			return Field{err: err}
		}
		return Needs(how, targets...)
	}
	for _, list := range []struct {
		byHow [3][]string
		read  func(How, ...string) Field
	}{
		{[...][]string{Only: v.People, Also: v.AddPeople, Without: v.RemovePeople}, People},
		{[...][]string{Only: v.Keywords, Also: v.AddKeywords, Without: v.RemoveKeywords}, Keywords},
		{[3][]string{Only: v.Needs, Also: v.AddNeeds}, needs},
	} {
		for how, names := range list.byHow {
			if names != nil {
				fields = append(fields, list.read(How(how), notation.Without(names, []string{""})...))
			}
		}
	}
	for _, reference := range v.RemoveNeeds {
		id, isID := strings.CutPrefix(reference, "#")
		if isID && usedIDs("", tree).Has(id) { // it may name no node
			fields = append(fields, NeedsNot(id))
		} else {
			fields = append(fields, needs(Without, reference))
		}
	}
	for _, f := range fields {
		if f.err != nil {
			return nil, f.err
		}
	}
	return fields, nil
}

func isNone(text string) bool { return text == "" || strings.EqualFold(text, "none") }

func statusNamed(name string) Field {
	var names []string
	for status := notation.StatusNone; status <= notation.StatusDiscarded; status++ {
		box := status.Box()
		if strings.EqualFold(strings.ReplaceAll(name, " ", "-"), status.String()) || strings.EqualFold(name, box) || strings.EqualFold("["+name+"]", box) {
			return Status(status)
		}
		names = append(names, status.String())
	}
	return Field{err: fmt.Errorf("%q is no status; use %s, or the character in the box", name, strings.Join(names, ", "))}
}

func sizeNamed(name string) Field {
	if isNone(name) {
		return Size(notation.SizeNone)
	}
	if size, ok := notation.SizeNamed(name); ok {
		return Size(size)
	}
	return Field{err: fmt.Errorf("%q is no size; use XS, S, M, L, XL, XXL or none", name)}
}

func signNamed(name string) Field {
	if isNone(name) {
		return Sign(notation.SignNone)
	}
	for sign := notation.SignAll; sign <= notation.SignOne; sign++ {
		if strings.EqualFold(name, sign.String()) || name == sign.Mark() {
			return Sign(sign)
		}
	}
	return Field{err: fmt.Errorf("%q is no sign; use all (-), optional (+), any (|), one (=) or none", name)}
}

func daysSpelled(text string) Field {
	if isNone(text) {
		return NoDays()
	}
	days, ok := notation.ParseDays(text)
	if !ok {
		return Field{err: fmt.Errorf("%q: %w, such as 2.5", text, ErrInvalidDays)}
	}
	return Days(days)
}

func dateSpelled(field func(calendar.Date) Field) func(string) Field {
	return func(text string) Field {
		if isNone(text) {
			return field(0)
		}
		date, err := calendar.Parse(text)
		if err != nil {
			return Field{err: fmt.Errorf("%q is no date: %w", text, err)}
		}
		return field(date)
	}
}

// TopLevel is the reference for "no parent".
const TopLevel = "/"

// NoChildError says that the sibling of a position is not below its parent.
type NoChildError struct{ Sibling, Parent string }

func (e *NoChildError) Error() string {
	return fmt.Sprintf("%q is no child of %q", e.Sibling, e.Parent)
}

// FindPosition finds the place below a parent: after or before one of its
// children, or else last. An empty reference is one that is not given.
func FindPosition(tree *notation.Tree, parent, after, before string) (at Position, err error) {
	at = Position{Into, notation.None}
	if parent != TopLevel && parent != "" {
		if at.Node, err = Find(tree, parent); err != nil {
			return at, err
		}
	}
	sibling, place := after, After
	switch {
	case after != "" && before != "":
		return at, errors.New("a node goes after a sibling or before one, not both")
	case after == "" && before == "":
		return at, nil
	case after == "":
		sibling, place = before, Before
	}
	node, err := Find(tree, sibling)
	if err != nil && parent != "" { // among the parent's children it may be the only one
		path := TopLevel + sibling
		if at.Node != notation.None {
			path = tree.Nodes[at.Node].Label + "/" + sibling
		}
		if child, failed := Find(tree, path); failed == nil {
			node, err = child, nil
		}
	}
	if err == nil && parent != "" && tree.Nodes[node].Parent != at.Node {
		err = &NoChildError{sibling, parent}
	}
	return Position{place, node}, err
}
