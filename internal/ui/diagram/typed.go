package diagram

import (
	"errors"
	"slices"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/phrase"
	"werkbaum/internal/wording"
)

// This file reads what is typed into a field.

// typedLabel reads a label that replaces another. Marks in it, such as "(S) @ben",
// count as they do in the text. If the old label had such words as text, or
// the new one has anything else that is notation, it is all just text.
func typedLabel(old, typed string) []outline.Field {
	if _, marks, _ := splitLabel(old); len(marks) == 0 {
		if label, marks, ok := splitLabel(typed); ok {
			return append(marks, outline.Label(label))
		}
	}
	return []outline.Field{outline.Label(typed)}
}

func splitLabel(typed string) (label string, marks []outline.Field, ok bool) {
	tree := notation.Parse("- " + typed)
	misread := func(w notation.Warning) bool { return w.Code != notation.UnknownDep } // its target is in the real plan
	if len(tree.Nodes) != 1 || slices.ContainsFunc(tree.Warnings, misread) || strings.Contains(typed, notation.CommentMark) {
		return "", nil, false
	}
	n := &tree.Nodes[0]
	add := func(has bool, field outline.Field) {
		if has {
			marks = append(marks, field)
		}
	}
	schedule := n.Schedule()
	add(n.Status != notation.StatusNone, outline.Status(n.Status))
	add(n.Size != notation.SizeNone, outline.Size(n.Size))
	add(len(n.People) > 0, outline.People(outline.Also, n.People...))
	add(len(n.PlainKeywords()) > 0, outline.Keywords(outline.Also, n.PlainKeywords()...))
	add(schedule.HasDays, outline.Days(schedule.Days))
	add(!schedule.Start.IsZero(), outline.Start(schedule.Start))
	add(!schedule.Due.IsZero(), outline.Due(schedule.Due))
	add(n.URL != "", outline.Link(n.URL))
	add(n.ID != "" && !strings.Contains(n.Label, "#"+n.ID), outline.ID(n.ID))
	add(len(n.Deps) > 0, outline.Update(func(to *notation.Node) { to.Deps = slices.Concat(to.Deps, notation.Without(n.Deps, to.Deps)) }))
	return n.Label, marks, len(marks) > 0 && n.Fold == notation.FoldNone && !n.Focus
}

// typedNames reads names that commas or their sign divide. "Anna Meier" is one.
func typedNames(typed string, sign rune) (names []string) {
	for name := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r == sign || strings.ContainsRune(",;，、", r) }) {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func typedPeople(typed string) (draftEdit, error) {
	return setting(outline.People(outline.Only, typedNames(typed, '@')...)), nil
}

func typedKeywords(typed string) (draftEdit, error) {
	return setting(outline.Keywords(outline.Only, typedNames(typed, '&')...)), nil
}

func typedLink(typed string) (draftEdit, error) {
	return setting(outline.Link(strings.TrimSpace(typed))), nil
}

func typedDescription(typed string) (draftEdit, error) {
	return setting(outline.Description(typed)), nil
}

func typedDays(typed string) (draftEdit, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return setting(outline.NoDays()), nil
	}
	days, ok := notation.ParseDays(strings.Replace(typed, ",", ".", 1))
	if !ok {
		return nil, errors.New(wording.Error(outline.ErrInvalidDays))
	}
	return setting(outline.Days(days)), nil
}

func typedDate(field func(calendar.Date) outline.Field, today calendar.Date) func(string) (draftEdit, error) {
	return func(typed string) (draftEdit, error) {
		date, ok := phrase.ReadDate(typed, today)
		if !ok && strings.TrimSpace(typed) != "" {
			return nil, errors.New(i18n.T("card.badDate"))
		}
		return setting(field(date)), nil
	}
}
