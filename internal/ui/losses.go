package ui

import (
	"slices"

	"werkbaum/internal/i18n"
	"werkbaum/internal/live"
	"werkbaum/internal/store"
	"werkbaum/internal/wording"
	"werkbaum/internal/workspace"
)

// losses tells when text was in danger, and leads to where it is kept.
type losses struct {
	documents
	history history
}

// rescuedBand offers the text that an earlier window could not store before it ended.
func (l losses) rescuedBand() *band {
	space, rescued := l.front.space, l.front.state.Rescued
	dismiss := do(i18n.T("common.close"), space.DismissRescued)
	switch {
	case rescued.Path != "":
		copyPath := do(i18n.T("band.copyPath"), func() { copyText(l.front.state.Rescued.Path) })
		return warningBand(i18n.T("documents.rescuedFile", "Name", rescued.Name, "Path", rescued.Path), copyPath, dismiss)
	case rescued.Version != 0:
		return warningBand(i18n.T("documents.rescuedVersion", "Name", rescued.Name), do(i18n.T("history.restore"), l.takeRescued), dismiss)
	case rescued.ID != "":
		return warningBand(i18n.T("documents.rescuedDocument", "Name", rescued.Name), do(i18n.T("files.open"), l.takeRescued), dismiss)
	}
	return nil
}

// takeRescued leaves the offer standing until it has worked.
func (l losses) takeRescued() {
	space, rescued := l.front.space, l.front.state.Rescued
	done := l.front.holdingKeys(func(err error) {
		if l.dialogs.report(err); err == nil {
			space.DismissRescued()
		}
	})
	space.Open(workspace.Document(rescued.ID), func(err error) {
		if err != nil || rescued.Version == 0 {
			done(err)
		} else {
			space.RestoreVersion(rescued.Version, done)
		}
	})
}

func (l losses) gaveWayBand() *band {
	if l.front.state.GaveWay == 0 {
		return nil
	}
	return warningBand(wording.GaveWay(l.front.state.GaveWay), do(i18n.T("common.close"), l.front.space.DismissGaveWay))
}

// setbackBand tells that a shared plan has lost text which its server had.
func (l losses) setbackBand() *band {
	var text string
	switch l.front.state.Sharing.Setback {
	case live.NoSetback:
		return nil
	case live.TakenBack:
		text = i18n.T("documents.takenBack")
	case live.WentBack:
		text = i18n.T("documents.wentBack")
	}
	return warningBand(text, do(i18n.T("documents.showKept"), l.showKept), do(i18n.T("common.close"), l.front.space.DismissSetback))
}

func (l losses) showKept() {
	l.front.space.Versions(func(versions []store.Version, err error) {
		kept := func(v store.Version) bool { return v.Reason == store.Conflict || v.Reason == store.BeforeReload }
		if at := slices.IndexFunc(versions, kept); at >= 0 {
			l.history.show(versions[at].ID)
		} else if l.dialogs.report(err); err == nil {
			l.history.show(0)
		}
	})
}
