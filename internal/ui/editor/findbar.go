package editor

import (
	"image/color"
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/buffer"
	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

var caseIcon = fyne.NewStaticResource("match-case.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<path d="M0 19L5.5 4H8L13.5 19H11.1L9.8 15.2H3.7L2.4 19ZM4.4 13.2H9.1L6.75 6.6Z"/>
<path d="M14.5 14.2a4.3 5 0 1 1 8.6 0a4.3 5 0 1 1-8.6 0ZM16.7 14.2a2.3 3 0 1 0 4.6 0a2.3 3 0 1 0-4.6 0Z"/>
<path d="M21.2 9.4h2.2V19h-2.2Z"/></svg>`))

var patternIcon = fyne.NewStaticResource("pattern.svg", []byte(`<svg xmlns="http://www.w3.org/20/svg" viewBox="0 0 24 24">
<path d="M3 16h5v5H3Z"/><path d="M14.5 3h2v12h-2Z"/><path d="M9.8 6.9l1-1.8 10.4 6-1 1.8Z"/><path d="M9.8 11.1l10.4-6 1 1.8-10.4 6Z"/></svg>`))

// FindBar finds and replaces. It stands above the text.
type FindBar struct {
	editor          *Editor
	search          search
	open, matchCase bool
	// pattern says that what is wanted is a regular expression, and invalid that it cannot be read.
	pattern, invalid bool
	// replaced is the number of matches just replaced, until the next search.
	replaced int
	// edited sends Undo and Redo to the text, from a replacement until a field changes.
	edited bool

	content, replaceRow       *fyne.Container
	wanted, replacement       *kit.Entry
	count                     *kit.Label
	caseButton, patternButton *kit.Button
	replaceOne, replaceAll    *kit.Button
}

func newFindBar(e *Editor) *FindBar {
	f := &FindBar{editor: e, wanted: kit.NewEntry(""), replacement: kit.NewEntry(""), count: kit.NewLabel("", kit.Muted)}
	f.search = search{area: e.area, changed: f.matchesChanged}
	f.wanted.OnChanged = func(string) { f.searchAnew() }
	f.replacement.OnChanged = func(string) { f.edited = false }
	f.wanted.OnChord, f.replacement.OnChord = f.takeChord, f.takeChord
	f.count.TextSize = kit.SmallSize
	f.caseButton = kit.NewIconButton(caseIcon, func() string { return i18n.T("editor.match_case") }, f.toggleCase)
	f.patternButton = kit.NewIconButton(patternIcon, func() string { return i18n.T("editor.pattern") }, f.togglePattern)
	f.replaceOne, f.replaceAll = kit.NewButton("", f.replaceCurrent), kit.NewButton("", f.replaceEvery)

	controls := kit.Row(2, kit.Pad(0, 4, f.count), f.caseButton, f.patternButton,
		kit.NewIconButton(theme.MoveUpIcon(), func() string { return i18n.T("editor.previous_match") }, f.Previous),
		kit.NewIconButton(theme.MoveDownIcon(), func() string { return i18n.T("editor.next_match") }, f.Next),
		kit.NewIconButton(theme.CancelIcon(), func() string { return i18n.T("editor.close_find") }, f.close))
	f.replaceRow = container.NewBorder(nil, nil, nil, kit.Row(4, f.replaceOne, f.replaceAll), f.replacement)
	rows := kit.Column(4, container.NewBorder(nil, nil, nil, controls, f.wanted), f.replaceRow)
	ground := kit.NewFill(func(p *kit.Palette) color.NRGBA { return p.Chrome })
	f.content = container.NewStack(ground, kit.Column(0, kit.Pad(5, 6, rows), kit.Rule()))
	return f
}

// word sets the texts in the language of the moment.
func (f *FindBar) word() {
	f.wanted.PlaceHolder, f.replacement.PlaceHolder = i18n.T("editor.find"), i18n.T("editor.replace_with")
	f.replaceOne.Text, f.replaceAll.Text = i18n.T("editor.replace"), i18n.T("editor.replace_all")
	f.replaceOne.Inactive, f.replaceAll.Inactive = f.editor.area.locked, f.editor.area.locked
	f.showCount()
}

// Keys lists the keys of the find bar's fields.
func (f *FindBar) Keys() command.List {
	edited := func() bool { return f.edited }
	return command.List{
		command.New("In the second field, replace this match", f.replaceCurrent, command.Key(fyne.KeyReturn)).
			When(func() bool { return f.editor.keyboard() == f.replacement }),
		command.New("Next match", f.Next, command.Key(fyne.KeyReturn)),
		command.New("Previous match", f.Previous, command.Shift(fyne.KeyReturn)),
		command.New("Replace all", f.replaceEvery, command.Ctrl(fyne.KeyReturn)),
		command.New("Undo the replacement", f.editor.Undo, command.Ctrl(fyne.KeyZ)).When(edited),
		command.New("Redo it", f.editor.Redo, command.CtrlShift(fyne.KeyZ), command.Ctrl(fyne.KeyY)).When(edited),
		command.New("Match case", f.toggleCase, command.Alt(fyne.KeyC)),
		command.New("Regular expression", f.togglePattern, command.Alt(fyne.KeyR)),
		command.New("Close", f.close, command.Key(fyne.KeyEscape)),
	}
}

func (f *FindBar) takeChord(chord kit.Chord) bool { return f.Keys().Run(chord) }

// Find opens the find bar, to look for the selection if that is within a line.
func (f *FindBar) Find() { f.editor.unlessHeld(func() { f.show(false) }) }

// Replace opens the find bar with its row for replacing.
func (f *FindBar) Replace() { f.editor.unlessHeld(func() { f.show(true) }) }

// Next selects the next match, round the end of the text.
func (f *FindBar) Next() { f.editor.unlessHeld(func() { f.step(true) }) }

// Previous selects the match before, round the start of the text.
func (f *FindBar) Previous() { f.editor.unlessHeld(func() { f.step(false) }) }

func (f *FindBar) show(replacing bool) {
	const longestSeed = 200
	b, wanted := f.editor.area.buffer, f.wanted.Text
	if start, end := b.Selection().Range(); start < end && end-start <= longestSeed {
		if selected := b.SelectedText(); !strings.ContainsAny(selected, "\r\n") && !b.SelectsMatch(f.query()) {
			if wanted = selected; f.pattern {
				wanted = regexp.QuoteMeta(selected)
			}
		}
	}
	f.open, f.replaceRow.Hidden = true, !replacing
	f.editor.Refresh()
	kit.Focus(f.wanted)
	f.wanted.SetSelected(wanted)
	f.mark(f.query())
}

func (f *FindBar) close() {
	f.search.settle()
	f.open = false
	f.editor.Focus()
	f.mark(buffer.Query{})
	f.editor.Refresh()
}

// query finds nothing while the regular expression is not valid.
func (f *FindBar) query() buffer.Query {
	query := buffer.Query{Text: f.wanted.Text, MatchCase: f.matchCase}
	if f.invalid = false; !f.pattern {
		return query
	}
	query, err := query.AsPattern()
	f.invalid = err != nil
	return query
}

func (f *FindBar) togglePattern() {
	f.pattern = !f.pattern
	f.patternButton.SetState(true, f.pattern)
	f.searchAnew()
}

func (f *FindBar) mark(query buffer.Query) {
	f.editor.area.query, f.replaced, f.edited = query, 0, false
	f.editor.area.raster.Refresh()
	f.search.refresh()
	f.showCount()
}

func (f *FindBar) toggleCase() {
	f.matchCase = !f.matchCase
	f.caseButton.SetState(true, f.matchCase)
	f.searchAnew()
}

// searchAnew selects the nearest match while the query is being typed.
func (f *FindBar) searchAnew() {
	f.mark(f.query())
	f.selectMatch(func(found matches, start, _ int) int {
		index, _ := found.firstFrom(start)
		return index
	})
}

func (f *FindBar) step(forwards bool) {
	if !f.open {
		inText := f.editor.HasFocus() && f.wanted.Text != ""
		if f.show(false); inText {
			f.editor.Focus()
		}
	}
	f.replaced = 0
	f.selectMatch(func(found matches, start, end int) int {
		if forwards {
			index, _ := found.firstFrom(end)
			return index
		}
		index, _ := found.firstFrom(start)
		return index - 1
	})
}

// selectMatch selects the match that pick names for the selection's range.
func (f *FindBar) selectMatch(pick func(found matches, start, end int) int) {
	f.search.then(func() {
		if found, a := f.search.found, f.editor.area; len(found.starts) > 0 {
			start, end := a.buffer.Selection().Range()
			f.editor.move(func() { a.jumpTo(found.selection(pick(found, start, end))) })
		}
	})
}

// replaceCurrent replaces the selected match, if there is one, and selects the next.
func (f *FindBar) replaceCurrent() {
	f.search.then(func() {
		f.editor.command(func() error {
			replaced, err := f.editor.area.buffer.ReplaceSelectedMatch(f.query(), f.replacement.Text)
			if err != nil {
				return err
			}
			f.edited = f.edited || replaced
			f.step(true)
			return nil
		})
	})
}

// replaceEvery does nothing while its row is hidden: it would delete every match.
func (f *FindBar) replaceEvery() {
	if f.replaceRow.Hidden {
		return
	}
	f.editor.actInPlace(func() (err error) {
		f.replaced, err = f.editor.area.buffer.ReplaceMatches(f.query(), f.replacement.Text)
		f.edited = f.edited || f.replaced > 0
		return err
	})
}

func (f *FindBar) matchesChanged(before matches) {
	f.showCount()
	if lines := f.search.found.lines; f.editor.OnMatches != nil && !slices.Equal(before.lines, lines) {
		f.editor.OnMatches(lines)
	}
}

func (f *FindBar) showCount() {
	if !f.open {
		return
	}
	before := f.count.Text
	if f.count.Set(f.countText()); f.count.Text != before {
		f.content.Refresh()
	}
}

func (f *FindBar) countText() (string, kit.Tone) {
	found := f.search.found
	start, end := f.editor.area.buffer.Selection().Range()
	switch index, exactly := found.firstFrom(start); {
	case f.replaced > 0:
		return i18n.N("editor.replaced", f.replaced), kit.Accent
	case f.invalid:
		return i18n.T("editor.bad_pattern"), kit.Warning
	case found.query.Text == "":
		return "", kit.Muted
	case len(found.starts) == 0:
		return i18n.T("editor.no_matches"), kit.Warning
	case exactly && end == int(found.ends[index]):
		return i18n.T("editor.match_of", "Index", index+1, "Total", len(found.starts)), kit.Muted
	}
	return i18n.N("editor.matches", len(found.starts)), kit.Muted
}
