package ui

import (
	"cmp"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

const noticeTime = 6 * time.Second

// strip is the bar at the bottom: warnings, passing notices, the caret and whether all is saved.
type strip struct {
	*fyne.Container
	window  *Window
	count   *kit.Button
	message *kit.Label
	caret   *kit.Label
	saved   *kit.Label
	notice  clockwork.Timer // runs while the message is a notice
}

func newStrip(w *Window) *strip {
	s := &strip{window: w, message: kit.NewLabel("", kit.Muted), caret: kit.NewLabel("", kit.Muted), saved: kit.NewLabel("", kit.Muted)}
	s.count = kit.NewIconButton(theme.ConfirmIcon(), w.chords[ctrlShift(fyne.KeyM)].tooltip, w.listWarnings)
	s.message.Shrinks, s.message.OnTapped = true, s.jump
	for _, label := range []*kit.Label{s.message, s.caret, s.saved} {
		label.TextSize = kit.SmallSize
	}
	row := container.NewBorder(nil, nil, s.count, kit.Pad(0, 8, kit.Row(18, s.caret, s.saved)), s.message)
	s.Container = kit.Column(0, kit.Rule(), kit.Pad(0, 4, row))
	return s
}

// say shows a message for a moment, in place of the warning.
func (s *strip) say(message string, tone kit.Tone) {
	s.hush()
	var timer clockwork.Timer
	timer = s.window.Clock.AfterFunc(noticeTime, func() {
		s.window.Post(func() {
			if s.notice == timer {
				s.hush()
			}
		})
	})
	s.notice = timer
	s.message.Set(message, tone)
}

// hush ends the notice, if there is one.
func (s *strip) hush() {
	if s.notice != nil {
		s.notice.Stop()
		s.notice = nil
		s.showWarning()
	}
}

func (s *strip) showWarnings() {
	warnings := s.window.reading.warnings
	if len(warnings) == 0 {
		s.count.Icon, s.count.Tone = theme.ConfirmIcon(), kit.Muted
		s.count.SetText(i18n.T("strip.noWarnings"))
	} else {
		s.count.Icon, s.count.Tone = theme.WarningIcon(), kit.Warning
		s.count.SetText(i18n.N("strip.warnings", len(warnings)))
	}
	s.showWarning()
}

// warningFrom finds the first warning in or after a line, or else the first of all.
func (s *strip) warningFrom(line int) (editor.Warning, bool) {
	warnings := s.window.reading.warnings
	if len(warnings) == 0 {
		return editor.Warning{}, false
	}
	at, _ := slices.BinarySearchFunc(warnings, line, func(w editor.Warning, line int) int { return cmp.Compare(w.Line, line) })
	return warnings[at%len(warnings)], true
}

func (s *strip) showWarning() {
	if s.notice != nil {
		return
	}
	warning, _ := s.warningFrom(s.window.editor.Caret().Line)
	if warning.Line > 0 {
		warning.Message = i18n.T("strip.warningInLine", "Line", warning.Line, "Message", warning.Message)
	}
	s.message.Set(warning.Message, kit.Muted)
}

func (s *strip) jump() {
	if warning, _ := s.warningFrom(s.window.editor.Caret().Line); warning.Line > 0 && s.notice == nil {
		s.window.goToLine(warning.Line)
	}
}

func (s *strip) showCaret(at editor.Position) {
	s.caret.Set(i18n.T("strip.caret", "Line", at.Line, "Column", at.Column), kit.Muted)
	s.showWarning()
}

func (s *strip) showState(state workspace.State) {
	switch {
	case state.Storage == workspace.NotSaved:
		s.saved.Set(i18n.T("strip.notSaved"), kit.Warning)
	case state.Kind == store.Live:
		s.saved.Set(connection(state.Sharing))
	case state.Fetching:
		s.saved.Set(i18n.T("strip.fetching"), kit.Muted)
	case state.Kind == store.File && state.Modified:
		s.saved.Set(i18n.T("strip.fileBehind"), kit.Warning)
	case state.Kind == store.File && state.ReadOnly:
		s.saved.Set(i18n.T("strip.fileReadOnly"), kit.Muted)
	case state.Kind == store.URL && state.Modified:
		s.saved.Set(i18n.T("strip.savedHereOnly"), kit.Muted)
	default:
		s.saved.Set(i18n.T("strip.saved"), kit.Muted)
	}
}

func (w *Window) nextWarning() {
	warning, found := w.strip.warningFrom(w.editor.Caret().Line + 1)
	if found && warning.Line == 0 {
		warning, _ = w.strip.warningFrom(1)
	}
	if warning.Line > 0 {
		w.goToLine(warning.Line)
	}
}

func (w *Window) listWarnings() {
	dialog := &kit.Dialog{Width: 860, Height: 420, Passing: true}
	picker := kit.NewPicker(i18n.T("strip.filterWarnings"), func(warning editor.Warning) kit.ListRow {
		row := kit.ListRow{Title: warning.Message, Icon: theme.WarningIcon()}
		if warning.Line > 0 {
			row.Note = i18n.T("strip.line", "Line", warning.Line)
		}
		return row
	}, func(warning editor.Warning) {
		dialog.Close()
		if warning.Line > 0 {
			w.goToLine(warning.Line)
		}
	})
	picker.List.Empty = i18n.T("strip.noWarnings")
	picker.SetItems(w.reading.warnings, nil)
	dialog.Content = picker.Container
	dialog.Open(w.frame.Canvas(), picker.Field)
}
