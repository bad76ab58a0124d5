package wording

import (
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
)

func nodeNotFound(e *outline.FindError) string {
	list := e.References()
	if e.Matches > len(list) {
		list = append(list, "…")
	}
	switch candidates := strings.Join(list, ", "); {
	case e.Matches > 0:
		return i18n.T("text.ambiguousNode", "Name", e.Reference, "List", candidates)
	case list != nil:
		return i18n.T("text.similarNodes", "Name", e.Reference, "List", candidates)
	}
	return i18n.T("text.noSuchNode", "Name", e.Reference)
}
