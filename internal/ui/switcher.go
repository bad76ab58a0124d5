package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

func documentPicker(f *front, choose func(store.Entry)) *kit.Picker[store.Entry] {
	picker := kit.NewPicker(i18n.T("switcher.placeholder"), func(entry store.Entry) kit.ListRow { return documentRow(entry, f.state.ID) }, choose)
	picker.List.TwoLines, picker.List.Empty = true, i18n.T("common.nothingFound")
	return picker
}

func documentRow(entry store.Entry, frontID string) kit.ListRow {
	row := kit.ListRow{Title: entry.Name, Detail: strings.TrimPrefix(entry.Preview, notation.CommentMark+" "), Note: kindName(entry.Kind)}
	if where := library.Where(entry.Meta); where != "" {
		row.Detail = where
	}
	switch {
	case entry.State == store.Busy:
		row.Note = i18n.T("switcher.busy")
	case entry.State == store.Damaged:
		row.Note, row.NoteTone, row.Detail = i18n.T("switcher.damaged"), kit.Warning, entry.Path
	case entry.State == store.Newer:
		row.Note, row.NoteTone, row.Detail = i18n.T("switcher.newer"), kit.Warning, entry.Path
	case entry.ID == frontID:
		row.Note, row.NoteTone = i18n.T("switcher.inFront"), kit.Accent
	}
	return row
}

// keepCurrent replaces a picker's documents and stays on the current one.
func keepCurrent(picker *kit.Picker[store.Entry], entries []store.Entry) {
	current, _ := picker.Current()
	picker.SetItems(entries, func(entry store.Entry) bool { return entry.ID == current.ID })
}

// switcher is the list of documents, where they are also renamed, deleted and put in order.
type switcher struct {
	documents
	dialog *kit.Dialog
	picker *kit.Picker[store.Entry]
}

func (s *switcher) show() {
	s.dialog = &kit.Dialog{Width: 620, Height: 480, Passing: true}
	s.picker = documentPicker(s.front, func(entry store.Entry) {
		s.dialog.Close()
		s.open(workspace.Document(entry.ID))
	})
	s.picker.SetItems(s.front.space.List(), func(entry store.Entry) bool { return entry.ID == s.front.state.ID })
	s.picker.Field.OnChord = s.takeChord
	s.picker.List.OnMenu = func(_ int, at fyne.Position) { kit.ShowMenu(s.dialogs.canvas, at, s.keys().MenuItems()) }
	s.dialog.Content, s.dialog.OnChord = s.picker.Container, s.takeChord
	s.dialog.Aside = []*kit.Button{s.dialog.Closing(i18n.T("command.newDocument"), kit.Outlined, s.openNew)}
	for _, action := range s.keys() {
		s.dialog.Buttons = append(s.dialog.Buttons, kit.NewIconButton(action.Icon, action.Tooltip, action.Run))
	}
	s.front.watch(s.dialog, func(change workspace.Change) {
		if change.Has(workspace.ListChanged) {
			keepCurrent(s.picker, s.front.space.List())
		}
	})
	s.dialogs.open(s.dialog, s.picker.Field)
}

// keys are what can be done to the current document of the list.
func (s *switcher) keys() command.List {
	action := func(label string, icon fyne.Resource, chord kit.Chord, run func(store.Entry)) command.Command {
		return do(label, func() {
			if entry, ok := s.picker.Current(); ok {
				run(entry)
			}
		}, chord).WithIcon(icon)
	}
	return command.List{
		action(i18n.T("command.openInWindow"), windowIcon, ctrl(fyne.KeyReturn), func(entry store.Entry) {
			s.dialog.Close()
			s.openInWindow(entry.ID)
		}),
		action(i18n.T("command.rename"), theme.DocumentCreateIcon(), key(fyne.KeyF2), func(entry store.Entry) { s.askForName(entry.ID, entry.Name) }),
		action(i18n.T("command.moveUp"), theme.MoveUpIcon(), alt(fyne.KeyUp), func(entry store.Entry) { s.move(entry, -1) }),
		action(i18n.T("command.moveDown"), theme.MoveDownIcon(), alt(fyne.KeyDown), func(entry store.Entry) { s.move(entry, 1) }),
		action(i18n.T("command.delete"), theme.DeleteIcon(), alt(fyne.KeyDelete), func(entry store.Entry) { s.remove(entry.ID, entry.Name) }),
	}
}

func (s *switcher) move(entry store.Entry, step int) {
	list := s.front.space.List()
	to := step + slices.IndexFunc(list, func(other store.Entry) bool { return other.ID == entry.ID })
	if to >= 0 && to < len(list) {
		s.front.space.Move(entry.ID, to, s.dialogs.report)
	}
}

func (s *switcher) takeChord(chord kit.Chord) bool {
	return s.keys().Run(chord) || s.picker.List.Steer(chord)
}
