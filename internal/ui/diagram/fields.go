package diagram

import (
	"slices"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/export"
	"werkbaum/internal/i18n"
	"werkbaum/internal/layout"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/card"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/ui/sheet"
)

// This file has the card's sections that edit.

const peopleField = "people"

func writeTitle(s *Section) {
	const closeButton = 26
	node := s.Source()
	var title card.Field
	if s.Editable {
		title = s.pane.editor.labelField(s.target)
	}
	title.Shown = plain.Shorten(node.Label, 400)
	s.Block(title, sheet.TitleFont, closeButton)
	if node.ID == "" {
		s.Note(i18n.T("diagram.line", "Line", node.Line), kit.Muted)
	} else {
		s.Note(i18n.T("diagram.idAndLine", "ID", plain.Shorten(node.ID, 100), "Line", node.Line), kit.Muted)
	}
}

func writeDescription(s *Section) {
	description := s.Source().Description
	if description == "" && !s.Editable {
		return
	}
	shown := plain.Reflow(plain.Shorten(description, 6000))
	s.Y += 4
	s.Block(s.editable(card.Field{
		Name: "description", Value: description, Shown: shown, Empty: i18n.T("card.addDescription"), Lines: true,
	}, typedDescription), sheet.BodyFont, 0)
}

func writeFields(s *Section) {
	node, facts := s.Source(), &s.Plan.Facts[s.Node]
	schedule := node.Schedule()
	s.Gap()
	writeStatus(s)
	days := card.Field{Name: "days", Empty: "–", Example: "2.5"}
	if schedule.HasDays {
		days.Value, days.Shown = notation.FormatDays(schedule.Days), phrase.Number(schedule.Days)
	} else if facts.Days > 0 && s.Editable {
		days.Empty = phrase.Number(facts.Days)
	}
	if schedule.HasDays || !s.Plan.HasWorkBelow(s.Node) { // a parent's days are the sum of its tasks'
		label := i18n.T("card.days")
		s.Pair(func() { writeSize(s) }, func() { s.Field(label, s.editable(days, typedDays)) }, typeset.Width(label, sheet.SmallFont)+4)
	} else {
		writeSize(s)
	}
	people := namesField(peopleField, "@", node.People)
	if inherited := namesField("", "@", facts.People).Shown; s.Editable {
		people.Empty = inherited
	} else {
		people.Shown = inherited
	}
	s.Field(i18n.T("card.people"), s.editable(people, typedPeople))
	s.Field(i18n.T("card.keywords"), s.editable(namesField("keywords", "&", node.PlainKeywords()), typedKeywords))
	today := s.pane.Planning.today()
	s.Field(i18n.T("card.start"), s.editable(dateField("start", schedule.Start, facts.Start, today), typedDate(outline.Start, today)))
	s.Field(i18n.T("card.due"), s.editable(dateField("due", schedule.Due, facts.Due, today), typedDate(outline.Due, today)))
	link := card.Field{Name: "link", Value: node.URL, Example: "https://"}
	if export.WebLink(node.URL) != "" {
		link.Follow = func() { s.OpenLink(node.URL) }
	}
	s.Field(i18n.T("card.link"), s.editable(link, typedLink))
}

func dateField(name string, own, inherited, today calendar.Date) card.Field {
	f := card.Field{Name: name, Value: own.String(), Example: i18n.T("settings.example", "Example", phrase.Date(today, today))}
	if !own.IsZero() {
		f.Shown = phrase.Date(own, today)
	} else if !inherited.IsZero() {
		f.Empty = phrase.Date(inherited, today)
	}
	return f
}

func namesField(name, sign string, names []string) card.Field {
	f := card.Field{Name: name, Value: strings.Join(names, ", "), Example: i18n.T("card.names")}
	if len(names) > 0 {
		f.Shown = sign + strings.Join(names[:min(len(names), mostListed)], " "+sign)
	}
	return f
}

// common returns a value that all of the card's nodes have, and whether they do.
func common[T comparable](s *Section, of func(*notation.Node) T) (T, bool) {
	first := of(&s.Plan.Tree.Nodes[s.target.nodes[0]])
	return first, !slices.ContainsFunc(s.target.nodes, func(node int) bool { return of(&s.Plan.Tree.Nodes[node]) != first })
}

// menu offers the choices of a row of the node's menu, unless the document is only viewed.
func (s *Section) menu(row int) func() []kit.MenuItem {
	if !s.Editable {
		return nil
	}
	return func() []kit.MenuItem { return s.pane.Menus.choices(row) }
}

func writeStatus(s *Section) {
	entry := card.Entry{Text: i18n.T("card.various"), Tone: kit.Muted}
	if status, same := common(s, func(n *notation.Node) notation.Status { return n.Status }); same {
		swatch := layout.Colors(kit.Dark()).Status(status)
		entry = card.Entry{Text: phrase.StatusName(status), Dot: swatch.Fill, Rim: swatch.Ink}
	}
	s.Choice(i18n.T("diagram.status"), entry, s.menu(StatusRow))
}

func writeSize(s *Section) {
	entry := card.Entry{Text: i18n.T("card.various"), Tone: kit.Muted}
	switch size, same := common(s, func(n *notation.Node) notation.Size { return n.Size }); {
	case !same:
	case size == notation.SizeNone:
		entry = card.Entry{Text: "–", Tone: kit.Muted}
	default:
		entry = card.Entry{Text: size.String()}
	}
	s.Choice(i18n.T("diagram.size"), entry, s.menu(SizeRow))
}

// writeSeveral is the whole card of several nodes.
func writeSeveral(s *Section) {
	s.Block(card.Field{Value: i18n.N("card.nodes", len(s.target.nodes))}, sheet.TitleFont, 0)
	s.Gap()
	writeStatus(s)
	writeSize(s)
	people := namesField(peopleField, "@", s.Plan.Tree.Nodes[s.target.nodes[0]].People)
	if _, same := common(s, func(n *notation.Node) string { return strings.Join(n.People, " ") }); !same {
		people.Value, people.Shown, people.Empty = "", "", i18n.T("card.various")
	}
	s.Field(i18n.T("card.people"), s.editable(people, typedPeople))
}

func writeDependencies(s *Section) {
	node := s.Source()
	if len(node.Deps) > 0 || s.Editable {
		s.Label(i18n.T("diagram.needs"))
	}
	add := func() { s.pane.Menus.chooseDependency(s.target) }
	for i, id := range node.Deps[:min(len(node.Deps), mostListed)] {
		entry := card.Entry{Text: "#" + id, Tone: kit.Warning}
		if node.Targets[i] != none {
			entry = s.NodeEntry(node.Targets[i])
		}
		if s.Editable {
			entry.Remove = func() { s.pane.Nodes.edit(s.target, setting(outline.NeedsNot(id))) }
		}
		if s.Editable && len(node.Deps) == 1 { // the usual case, which so takes one row
			entry.Add = add
		}
		s.Entry(entry)
	}
	s.writeRest(len(node.Deps))
	if s.Editable && len(node.Deps) != 1 {
		s.Entry(card.Entry{Text: i18n.T("card.add"), Tone: kit.Muted, Run: add})
	}
	s.Nodes(i18n.T("diagram.neededBy"), dependants(s.Plan.Tree, s.Node))
}
