package ui

import (
	"errors"
	"io/fs"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/wording"
	"werkbaum/internal/workspace"
)

// saving writes the document in front to a file, and reads it again from where it came.
type saving struct {
	front   *front
	dialogs *dialogs
	paths   *paths
}

func (s saving) save() {
	s.front.space.Save(func(err error) {
		switch {
		case errors.Is(err, workspace.ErrNoSource):
			s.saveAs()
		case errors.Is(err, workspace.ErrOutsideChange):
			s.dialogs.notices.warn(i18n.T("notice.compareFirst"))
		default:
			s.dialogs.confirm(i18n.T("notice.savedTo", "Path", s.front.state.Source))(err)
		}
	})
}

func (s saving) saveAs() { s.saveAsThen(func() {}) }

func (s saving) saveAsThen(saved func()) {
	s.paths.choose(filedialog.Request{
		Purpose: filedialog.Write, Title: i18n.T("files.saveTitle"), Accept: i18n.T("command.save"), Name: s.paths.propose(".werkbaum"),
		Chosen: func(path string) {
			s.front.space.SaveAs(path, s.front.holdingKeys(func(err error) {
				if s.dialogs.confirm(i18n.T("notice.savedTo", "Path", path))(err); err == nil {
					saved()
				}
			}))
		},
	})
}

// hasSource tells whether there is a file, an address or a server to reload from.
func (s saving) hasSource() bool {
	return s.front.state.Can.Reload()
}

func (s saving) reload() {
	s.front.space.Reload(func(err error) {
		// A band tells of a source that cannot be read.
		if err == nil || s.front.space.State().SourceErr == nil {
			s.dialogs.confirm(i18n.T("notice.reloaded"))(err)
		}
	})
}

// sourceBand tells that the file or address cannot be read.
func (s saving) sourceBand() *band {
	state, saveAs := s.front.state, do(i18n.T("command.saveAs"), s.saveAs)
	switch {
	case s.front.viewing(), state.Question != nil, state.SourceErr == nil:
		return nil
	case state.Can.Fetch:
		return warningBand(i18n.T("band.fetchFailed", "Cause", wording.Error(state.SourceErr)), do(i18n.T("command.reload"), s.reload))
	case errors.Is(state.SourceErr, fs.ErrNotExist):
		return warningBand(i18n.T("band.fileMissing"), do(i18n.T("command.save"), s.save), saveAs)
	}
	return warningBand(i18n.T("band.fileUnreadable", "Cause", wording.Error(state.SourceErr)), saveAs)
}
