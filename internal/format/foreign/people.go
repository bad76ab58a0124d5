package foreign

import (
	"slices"
	"strings"

	"werkbaum/internal/notation"
)

// This file reads people. Whether "Meier, Anna" is one or two takes the whole file to tell.

var (
	share    = Pattern(`\s*[\[(]\d+\s*%?[\])]`) // or an account's number
	mailbox  = Pattern(`(\S)\s*<[^<>\s]+@[^<>\s]+>`)
	initials = Pattern(`\b([A-Z])&([A-Z])\b`) // as in "R&D"
	and      = Pattern(` (and|und|et|oraz|и|और) `)
)

// A naming is a part of a cell, cut at its commas.
type naming struct {
	item  *notation.Item
	parts []string
	is    reading
}

// reading is what the commas of a naming mean.
type reading uint8

const (
	unsettled reading = iota
	surnameFirst
	list
)

// namings are those of a file, in its order.
type namings []naming

// read takes in a cell such as "Anna, Ben", "Anna[50%];Ben" or "Meier, Anna; Roth, Ben".
func (n *namings) read(item *notation.Item, cell Cell) {
	text := apart(cell.Value, "@")
	if strings.Contains(text, "&") {
		text = initials().ReplaceAllString(text, "$1-$2")
	}
	if strings.ContainsAny(text, "[(<") {
		text = mailbox().ReplaceAllString(share().ReplaceAllString(text, ""), "$1")
	}
	hasSemicolon, hasAnd := strings.Contains(text, ";"), strings.Contains(text, " ") && and().MatchString(text)
	if hasAnd {
		text = and().ReplaceAllString(text, "\n")
	}
	separators := "/&+\n、，"
	if hasSemicolon {
		separators = ";\n"
	}
	first, pairs := len(*n), 0
	for words := range Split(text, separators) {
		parts := slices.Collect(Split(words, ","))
		if *n = append(*n, naming{item: item, parts: parts}); len(parts) == 2 {
			pairs++
		}
	}
	for i := first; i < len(*n); i++ {
		switch named := &(*n)[i]; {
		case len(named.parts) < 2:
		case hasSemicolon, pairs > 1 && len(named.parts) == 2:
			named.is = surnameFirst
		case cell.Exact, hasAnd, len(named.parts) > 2, !slices.ContainsFunc(named.parts, isPartOfName):
			named.is = list
		}
	}
}

// isPartOfName is false for what names a person in full: two words, or a mail address.
func isPartOfName(text string) bool { return !strings.ContainsAny(text, " @") }

// settle gives the items their people, and notes where it had to guess.
func (n namings) settle(o *Outline) {
	n.findLists()
	guess, topic := list, SeveralPeople
	if n.surnamesAreLikelier() {
		guess, topic = surnameFirst, OnePerson
	}
	for _, named := range n {
		if named.is == unsettled && len(named.parts) == 2 {
			named.is = guess
			o.Note(topic, strings.Join(named.parts, ", "))
		}
		if named.is == surnameFirst {
			named.parts = []string{strings.Join(named.parts, " ")}
		}
		for _, name := range named.parts {
			if at := strings.IndexByte(name, '@'); at > 0 && !strings.Contains(name, " ") {
				name = name[:at] // of a mail address
			}
			named.item.People = append(named.item.People, name)
		}
	}
}

// findLists settles the pairs that other cells give away. A surname is always
// before its first name, but people who work in pairs also work alone, or in another order.
func (n namings) findLists() {
	alone, before, after, whole := map[string]bool{}, map[string]bool{}, map[string]bool{}, map[[2]string]bool{}
	for _, named := range n {
		switch {
		case len(named.parts) == 1:
			alone[named.parts[0]] = true
		case len(named.parts) == 2 && named.is == surnameFirst:
			whole[[2]string(named.parts)] = true
		case len(named.parts) == 2:
			before[named.parts[0]], after[named.parts[1]] = true, true
		}
	}
	isPerson := func(name string) bool { return alone[name] || before[name] && after[name] }
	for i, named := range n {
		switch {
		case named.is != unsettled || len(named.parts) != 2:
		case whole[[2]string(named.parts)]:
			n[i].is = surnameFirst
		case slices.ContainsFunc(named.parts, isPerson):
			n[i].is = list
		}
	}
}

// surnamesAreLikelier lets each different naming vote. Pairs and full names speak
// for surnames, lists and single words against. One pair alone is not enough.
func (n namings) surnamesAreLikelier() bool {
	voted, lead := map[string]bool{"": true}, 0
	for _, named := range n {
		text := strings.Join(named.parts, ", ")
		switch {
		case voted[text]:
		case named.is == list || !strings.Contains(text, " "):
			lead--
		default:
			lead++
		}
		voted[text] = true
	}
	return lead > 1
}
