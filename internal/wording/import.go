package wording

import (
	"strconv"
	"strings"

	"werkbaum/internal/format"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/i18n"
)

// Import says how many nodes a file gave, what was guessed, and what it had that a plan has no place for.
func Import(result *format.Import) string {
	sentences := []string{i18n.N("import.nodes", result.Nodes)}
	var kept, leftOut []string
	for _, note := range result.Notes {
		switch {
		case note.Topic == foreign.OnePerson:
			sentences = append(sentences, i18n.T("import.onePerson", "List", examples(note)))
		case note.Topic == foreign.SeveralPeople:
			sentences = append(sentences, i18n.T("import.severalPeople", "List", examples(note)))
		case note.Topic.InDescription():
			kept = append(kept, noted(note))
		default:
			leftOut = append(leftOut, noted(note))
		}
	}
	if kept != nil {
		sentences = append(sentences, i18n.T("import.kept", "List", strings.Join(kept, ", ")))
	}
	if leftOut != nil {
		sentences = append(sentences, i18n.T("import.leftOut", "List", strings.Join(leftOut, ", ")))
	}
	return strings.Join(sentences, " ")
}

func noted(note foreign.Note) string {
	topic := [...]string{
		foreign.OtherFields: i18n.T("topic.otherFields"), foreign.OddValues: i18n.T("topic.oddValues"),
		foreign.Encrypted: i18n.T("topic.encrypted"),
		foreign.Pictures:  i18n.T("topic.pictures"), foreign.Icons: i18n.T("topic.icons"), foreign.Arrows: i18n.T("topic.arrows"),
		foreign.Lags: i18n.T("topic.lags"), foreign.OtherLinks: i18n.T("topic.otherLinks"), foreign.Drawers: i18n.T("topic.drawers"),
		foreign.Comments: i18n.T("topic.comments"), foreign.FrontMatter: i18n.T("topic.frontMatter"),
		foreign.LooseText: i18n.T("topic.looseText"), foreign.Sheets: i18n.T("topic.sheets"), foreign.Columns: i18n.T("topic.columns"),
		foreign.ScheduledDates: i18n.T("topic.scheduledDates"), foreign.Costs: i18n.T("topic.costs"),
		foreign.Calendars: i18n.T("topic.calendars"), foreign.ParentDays: i18n.T("topic.parentDays"),
	}[note.Topic]
	return topic + " (" + examples(note) + ")"
}

// examples lists those of a note, or else counts its cases.
func examples(note foreign.Note) string {
	detail := strings.Join(note.Examples, "; ")
	if note.More {
		detail += "; …"
	} else if detail == "" {
		detail = strconv.Itoa(note.Count)
	}
	return detail
}

func fileProblem(p *foreign.Problem) string {
	cause := [...]string{
		foreign.Broken:        i18n.T("problem.broken", "Subject", p.Subject),
		foreign.Unclosed:      i18n.T("problem.unclosed", "Subject", p.Subject),
		foreign.OtherContent:  i18n.T("problem.otherContent", "Subject", p.Subject, "WayOut", p.WayOut),
		foreign.Unsupported:   i18n.T("problem.unsupported", "Subject", p.Subject, "WayOut", p.WayOut),
		foreign.TooManyCells:  i18n.T("problem.tooManyCells", "Subject", p.Subject),
		foreign.AmbiguousDate: i18n.T("problem.ambiguousDate", "Subject", p.Subject),
		foreign.AmbiguousRow:  i18n.T("problem.ambiguousRow", "Subject", p.Subject),
		foreign.OwnAncestor:   i18n.T("problem.ownAncestor", "Subject", p.Subject),
		foreign.BadBytes:      i18n.T("problem.badBytes", "Subject", p.Subject),
		foreign.NoNodes:       i18n.T("problem.noNodes"),
		foreign.NoNameColumn:  i18n.T("problem.noNameColumn"),
		foreign.Protected:     i18n.T("problem.protected"),
	}[p.Cause]
	if p.Line == 0 {
		return cause
	}
	return i18n.T("problem.onLine", "Line", p.Line, "Cause", cause)
}
