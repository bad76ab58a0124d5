package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// strip is the bar at the bottom: warnings, passing notices, the work left, the caret and whether all is saved.
type strip struct {
	*fyne.Container
	notices  *notices
	warnings warnings
	count    *kit.Button
	work     *kit.Button
	caret    *kit.Label
	saved    *kit.Label
}

func newStrip(notices *notices, warnings warnings, outlook outlook) *strip {
	s := &strip{notices: notices, warnings: warnings, caret: kit.NewLabel("", kit.Muted), saved: kit.NewLabel("", kit.Muted)}
	list := warnings.listCommand()
	s.count = kit.NewIconButton(theme.ConfirmIcon(), list.Tooltip, list.Run)
	s.caret.TextSize, s.saved.TextSize = kit.SmallSize, kit.SmallSize
	notices.label.OnTapped = func() {
		if !notices.showsMessage() {
			warnings.goTo(warnings.nearest())
		}
	}
	row := container.NewWithoutLayout()
	s.work = outlook.button(func() { row.Refresh() })
	figures := kit.Row(18, s.work, s.caret)
	row = container.NewBorder(nil, nil, s.count, kit.Pad(0, 8, kit.Row(18, figures, s.saved)), notices.label)
	notices.changed = func() { // a message that would be cut has the figures' room too
		kit.SetVisible(figures, !notices.showsMessage() || notices.label.Fits())
		row.Refresh()
	}
	s.Container = kit.Column(0, kit.Rule(), kit.Pad(0, 4, row))
	return s
}

func (s *strip) showWarnings() {
	if count := len(s.warnings.all()); count == 0 {
		s.count.Icon, s.count.Tone = theme.ConfirmIcon(), kit.Muted
		s.count.SetText(i18n.T("strip.noWarnings"))
	} else {
		s.count.Icon, s.count.Tone = theme.WarningIcon(), kit.Warning
		s.count.SetText(i18n.N("strip.warnings", count))
	}
	s.showNearestWarning()
}

func (s *strip) showNearestWarning() {
	warning := s.warnings.nearest()
	if warning.Line > 0 {
		warning.Message = i18n.T("strip.warningInLine", "Line", warning.Line, "Message", warning.Message)
	}
	s.notices.setStanding(warning.Message)
}

func (s *strip) showCaret(at editor.Position) {
	s.caret.Set(i18n.T("strip.caret", "Line", at.Line, "Column", at.Column), kit.Muted)
	s.showNearestWarning()
}

func (s *strip) showState(state workspace.State) {
	switch {
	case state.Storage == workspace.NotSaved:
		s.saved.Set(i18n.T("strip.notSaved"), kit.Warning)
	case state.Can.Sync:
		s.saved.Set(connection(state))
	case state.Fetching:
		s.saved.Set(i18n.T("strip.fetching"), kit.Muted)
	case state.Unsaved():
		s.saved.Set(i18n.T("strip.fileBehind"), kit.Warning)
	case state.Can.Save && state.ReadOnly:
		s.saved.Set(i18n.T("strip.fileReadOnly"), kit.Muted)
	case state.Can.Fetch && state.Modified:
		s.saved.Set(i18n.T("strip.savedHereOnly"), kit.Muted)
	default:
		s.saved.Set(i18n.T("strip.saved"), kit.Muted)
	}
}
