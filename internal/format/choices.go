package format

import (
	"slices"

	"werkbaum/internal/export"
	"werkbaum/internal/i18n"
)

// Choice is an entry of the Export menu.
type Choice struct {
	Label   string // in the current language
	Options Options
}

// Choices returns the Export menu, with a group for each kind of format. The
// notation is not in it, since Save As writes that.
func Choices() [][]Choice {
	var groups [Notation][]Choice
	for _, f := range Written().where(func(f *Format) bool { return f.Kind != Notation }) {
		choices := []Choice{{Label: f.Title + "…"}}
		if f.choices != nil {
			choices = f.choices()
		}
		for _, choice := range choices {
			choice.Options.Format = f
			groups[f.Kind] = append(groups[f.Kind], choice)
		}
	}
	return slices.DeleteFunc(groups[:], func(group []Choice) bool { return len(group) == 0 })
}

func separators() []Choice {
	return []Choice{{Label: "CSV…"}, {i18n.T("sheet.semicolons"), Options{Semicolons: true}}}
}

func notInMenu() []Choice { return nil }

func papers() []Choice {
	on := func(paper export.Paper) Options { return Options{Options: export.Options{Paper: paper}} }
	return []Choice{
		{i18n.T("command.exportPDF"), on(export.OnePage)},
		{i18n.T("command.exportA4"), on(export.A4)},
		{i18n.T("command.exportLetter"), on(export.Letter)},
	}
}
