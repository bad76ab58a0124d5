package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/export"
	"werkbaum/internal/format"
	"werkbaum/internal/handout"
	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// exportChoice is what the dialog is set to. A window keeps it for the next export.
type exportChoice struct {
	row                  int // in format.Choices
	sheet                sheetChoice
	noHeading, noLegend  bool
	numbers, transparent bool
}

// sheetChoice is a paper to fit a picture on or to tile it over. The zero value is the picture's own size.
type sheetChoice struct {
	paper export.Paper
	tiled bool
}

func (c sheetChoice) title() string {
	name := map[export.Paper]string{export.A4: "A4", export.A3: "A3", export.Letter: "Letter"}[c.paper]
	switch {
	case c.paper == export.OnePage:
		return i18n.T("picture.natural")
	case c.paper == export.Slide:
		return i18n.T("picture.slide")
	case c.tiled:
		return i18n.T("picture.tiled", "Paper", name)
	}
	return i18n.T("picture.fitted", "Paper", name)
}

func (c sheetChoice) apply(o *format.Options) {
	if c.tiled {
		o.Paper = c.paper
	} else if c.paper != export.OnePage {
		o.Picture.FitTo(c.paper)
	}
}

// exportDialog has the formats at the left, and what the current one will give at the right.
type exportDialog struct {
	exports
	*exportChoice
	choices []format.Choice
	formats *kit.List
	title   *kit.Entry
	paper   *kit.Button
	form    *fyne.Container // what only a picture has
	preview *exportPreview
	note    *kit.Label
}

func (e exports) showDialog() {
	d := &exportDialog{
		exports: e, exportChoice: e.last, choices: format.Choices(),
		formats: kit.NewList(), title: kit.NewEntry(i18n.T("picture.title")), preview: newExportPreview(), note: kit.NewLabel("", kit.Muted),
	}
	d.note.Shrinks = true
	if p := e.front.reading.plan; p != nil {
		d.title.SetText(p.Tree.Title())
	}
	d.makeForm()
	var rows []kit.ListRow
	for _, choice := range d.choices {
		rows = append(rows, kit.ListRow{Title: choice.Label, Note: choice.Options.Format.Ending(), NoteTone: kit.Muted})
	}
	d.formats.SetRows(rows, d.row)
	right := kit.Between(8, nil, framed(d.preview.Container), kit.Column(6, d.form, d.note))
	split := kit.NewSplit(d.formats, container.NewBorder(nil, nil, kit.Pad(0, 3, kit.Row(0)), nil, right))
	split.Share, split.Bare = 0.24, true
	dialog := &kit.Dialog{Title: i18n.T("export.title"), Width: 1000, Height: 700, Content: split.Container, OnChord: d.formats.Steer}
	accept := dialog.Closing(i18n.T("picture.export"), kit.Primary, func() { e.toFile(d.options()) })
	dialog.Buttons = []*kit.Button{dialog.CancelButton(), accept}
	d.formats.OnCurrent = func(row int) { d.row = row; d.refresh() }
	d.formats.OnChoose = func(int) { accept.OnTapped() }
	d.title.OnChanged, d.title.OnSubmitted = func(string) { d.refresh() }, func(string) { accept.OnTapped() }
	e.dialogs.open(dialog, d.formats)
	d.refresh()
}

func (d *exportDialog) makeForm() {
	toggle := func(label string, value *bool, onWhen bool) *kit.Button {
		button := kit.NewButton(label, nil)
		button.On = *value == onWhen
		button.OnTapped = func() {
			*value = !*value
			button.SetState(true, *value == onWhen)
			d.refresh()
		}
		return button
	}
	d.paper = kit.NewButton("", d.choosePaper)
	d.paper.Icon, d.paper.IconLast = theme.MenuDropDownIcon(), true
	d.form = kit.Column(6, container.NewBorder(nil, nil, nil, d.paper, d.title), kit.Row(6,
		toggle(i18n.T("picture.heading"), &d.noHeading, false), toggle(i18n.T("picture.legend"), &d.noLegend, false),
		toggle(i18n.T("picture.numbers"), &d.numbers, true), toggle(i18n.T("picture.transparent"), &d.transparent, true)))
}

func (d *exportDialog) choosePaper() {
	sheets := []sheetChoice{{}}
	for _, paper := range export.Papers() {
		sheets = append(sheets, sheetChoice{paper: paper})
	}
	if d.choices[d.row].Options.Format.Paged {
		sheets = append(sheets, sheetChoice{export.A4, true}, sheetChoice{export.Letter, true})
	}
	var items []kit.MenuItem
	for _, sheet := range sheets {
		items = append(items, kit.MenuItem{Label: sheet.title(), Checked: sheet == d.sheet, Run: func() { d.sheet = sheet; d.refresh() }})
	}
	kit.ShowMenu(d.dialogs.canvas, kit.Below(d.paper), items)
}

func (d *exportDialog) options() format.Options {
	o := d.choices[d.row].Options
	o.Picture = handout.Options{NoHeading: d.noHeading, NoLegend: d.noLegend, Numbers: d.numbers, Transparent: d.transparent}
	if o.Format.Kind == format.Picture {
		o.Picture.Title = d.title.Text
		d.sheet.apply(&o)
	}
	return d.asShown(o)
}

func (d *exportDialog) refresh() {
	if d.sheet.tiled && !d.choices[d.row].Options.Format.Paged {
		d.sheet = sheetChoice{}
	}
	o := d.options()
	d.paper.SetText(d.sheet.title())
	kit.SetVisible(d.form, o.Format.Kind == format.Picture)
	d.preview.show(d.front.text().String(), o, func(points float64, err error) {
		size := handout.RoundPoints(points)
		switch {
		case err != nil:
			d.note.Set(wording.Error(err), kit.Warning)
		case o.Format.Kind != format.Picture:
			d.note.Set(i18n.T("picture.data"), kit.Muted)
		case len(o.Picture.Sheets) == 0:
			d.note.Set("", kit.Muted)
		case points < handout.Readable:
			d.note.Set(i18n.T("picture.tooSmall", "Points", size), kit.Warning)
		default:
			d.note.Set(i18n.T("picture.points", "Points", size), kit.Muted)
		}
	})
}
