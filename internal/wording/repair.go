package wording

import (
	"strconv"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
)

// Repair tells what a repair has rescued and what is doubtful: one line for the text, one for the versions.
func Repair(repaired store.Repaired) string {
	versions := []string{i18n.T("repair.versions", "Number", repaired.Versions)}
	if repaired.Doubtful > 0 {
		versions = append(versions, i18n.T("repair.doubtful", "Number", repaired.Doubtful))
	}
	if repaired.MayLackVersions {
		versions = append(versions, i18n.T("repair.mayLack"))
	}
	return certainty(repaired) + "\n" + strings.Join(versions, " ")
}

func certainty(repaired store.Repaired) string {
	switch repaired.Certainty {
	case store.Exact:
		return i18n.T("repair.exact")
	case store.MaybeOlder:
		return i18n.T("repair.maybeOlder")
	case store.Unchecked:
		return i18n.T("repair.unchecked")
	}
	const mostListed = 12
	var lines []string
	for i, line := range repaired.Gaps {
		if i == mostListed {
			lines = append(lines, "…")
			break
		}
		lines = append(lines, strconv.Itoa(line))
	}
	return i18n.T("repair.gaps", "Lines", strings.Join(lines, ", "))
}

// PutAway tells where a damaged file is kept now.
func PutAway(path string) string { return i18n.T("repair.movedTo", "Path", path) }
