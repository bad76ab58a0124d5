package ui

import (
	"cmp"
	"errors"
	"maps"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/format"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

const previewWidth, previewHeight = 920, 560

// preview shows the plan that another program's file or text would give, and
// lets the user settle what that leaves open. It offers only the choices that matter for it.
type preview struct {
	// read runs off the UI thread. Its result is never nil.
	read    func(foreign.Options) (*format.Import, error)
	options foreign.Options

	dialog  *kit.Dialog
	accept  *kit.Button
	viewer  *editor.Viewer
	plan    fyne.CanvasObject // the viewer in its frame
	summary *fyne.Container
	middle  *fyne.Container // the plan and the side, or after an error the side alone
	choices *fyne.Container
	side    *container.Scroll
	pickers map[string]*kit.Button // by their labels
	first   *kit.Button

	result   *format.Import // nil while it is being read, and after an error
	reads    int
	accepted bool // before the result was there
}

// open shows the dialog at once, so that no key meant for it reaches the text.
func (p *preview) open(d *dialogs, fontSize float32, title, accept string, take func(*format.Import), aside ...*kit.Button) {
	p.viewer, p.summary, p.choices = editor.NewViewer(), kit.Column(0), kit.Column(4)
	p.viewer.SetFontSize(fontSize)
	p.side, p.middle = container.NewVScroll(p.choices), container.NewStack()
	p.plan = framed(p.viewer)
	p.middle.Add(p.plan)
	p.dialog = &kit.Dialog{
		Title: title, Width: previewWidth, Height: previewHeight, Aside: aside,
		Content: kit.Between(10, p.summary, p.middle, nil),
	}
	p.accept = kit.NewButton(accept, func() {
		if p.accepted = p.result == nil; !p.accepted {
			p.dialog.Close()
			take(p.result)
		}
	})
	p.accept.Look = kit.Primary
	p.dialog.Buttons = []*kit.Button{p.dialog.CancelButton(), p.accept}
	d.open(p.dialog, p.accept)
	p.reread()
}

func (p *preview) reread() {
	p.result = nil
	p.accept.SetState(true, false)
	p.reads++
	read, options := p.reads, p.options
	go func() {
		result, err := p.read(options)
		kit.Post(func() {
			if read == p.reads && p.dialog.IsOpen() {
				p.show(result, err)
			}
		})
	}()
}

func (p *preview) show(result *format.Import, err error) {
	p.summary.Objects = nil
	if about, ok := errors.AsType[*store.FileError](err); ok {
		err = about.Err // the title names the file
	}
	if err != nil {
		p.summary.Add(kit.Paragraph(wording.Error(err)))
		p.dialog.Width, p.dialog.Height = 440, 0
	} else {
		p.dialog.Width, p.dialog.Height = previewWidth, previewHeight
		p.result = result
		p.viewer.ShowText(result.Text)
		p.summary.Add(kit.Paragraph(wording.Import(result)))
	}
	p.accept.SetState(err == nil, false)
	p.showChoices(result, err)
	p.dialog.Refresh()
	if p.accepted && err == nil {
		p.accept.OnTapped()
	}
	p.accepted = false
}

// showChoices makes the pickers anew, and keeps the keyboard on the one that had it.
func (p *preview) showChoices(result *format.Import, err error) {
	canvas, focused := kit.CanvasOf(p.dialog), ""
	for label, picker := range p.pickers {
		if canvas.Focused() == fyne.Focusable(picker) {
			focused = label
		}
	}
	p.choices.Objects, p.first, p.pickers = nil, nil, map[string]*kit.Button{}
	problem, _ := errors.AsType[*foreign.Problem](err)
	asks := func(cause foreign.Cause) bool { return problem != nil && problem.Cause == cause }
	if asks(foreign.BadBytes) || p.options.Encoding != "" {
		addPicker(p, i18n.T("import.encoding"), p.options.Encoding, foreign.Encodings, same, func(name string) { p.options.Encoding = name })
	}
	if len(result.Sheets) > 1 {
		addPicker(p, i18n.T("import.sheet"), result.Sheet, result.Sheets, same, func(name string) { p.options.Sheet, p.options.Columns = name, nil })
	}
	if asks(foreign.AmbiguousDate) || p.options.Dates != foreign.AnyOrder {
		addPicker(p, i18n.T("import.dates"), p.options.Dates, []foreign.DateOrder{foreign.DayFirst, foreign.MonthFirst}, orderName,
			func(order foreign.DateOrder) { p.options.Dates = order })
	}
	if result.HasMentions {
		addPicker(p, i18n.T("import.mentions"), p.options.Mentions, []bool{false, true}, mentionsName, func(people bool) { p.options.Mentions = people })
	}
	p.addColumns(result.Columns)
	p.choices.Refresh()
	p.arrange(err == nil)
	if picker := p.pickers[focused]; picker != nil {
		canvas.Focus(picker)
	} else if err != nil && p.first != nil {
		canvas.Focus(p.first)
	} else {
		canvas.Focus(p.accept)
	}
}

func (p *preview) arrange(hasPlan bool) {
	const gap = 12
	p.side.SetMinSize(fyne.NewSize(p.choices.MinSize().Width+gap, min(p.choices.MinSize().Height, 300)))
	switch hasChoices := len(p.pickers) > 0; {
	case hasPlan && hasChoices:
		p.middle.Objects = []fyne.CanvasObject{container.NewBorder(nil, nil, nil, kit.Row(0, kit.Pad(0, gap/2, kit.Row(0)), p.side), p.plan)}
	case hasPlan:
		p.middle.Objects = []fyne.CanvasObject{p.plan}
	case hasChoices:
		p.middle.Objects = []fyne.CanvasObject{p.side}
	default:
		p.middle.Objects = nil
	}
	p.middle.Refresh()
}

func (p *preview) addColumns(columns []foreign.Column) {
	const mostShown = 100
	for i, column := range columns[:min(len(columns), mostShown)] {
		if i == 0 {
			p.choices.Add(kit.Pad(4, 0, kit.NewLabel(i18n.T("import.columns"), kit.Muted)))
		}
		name := column.Heading
		if name == "" {
			name = "“" + column.Example + "”"
		}
		addPicker(p, column.Letter()+"  "+name, column.Field, foreign.Choosable(), foreign.Field.Label, func(field foreign.Field) {
			// A copy, since an earlier read may still be looking at the old one.
			chosen := map[int]foreign.Field{}
			maps.Copy(chosen, p.options.Columns)
			maps.DeleteFunc(chosen, func(_ int, other foreign.Field) bool { return other == field && !field.Repeats() })
			chosen[column.Index] = field
			p.options.Columns = chosen
		})
	}
}

func same(name string) string { return name }

func orderName(order foreign.DateOrder) string {
	return [...]string{"", i18n.T("import.dayFirst"), i18n.T("import.monthFirst")}[order]
}

func mentionsName(people bool) string {
	if people {
		return i18n.T("import.mentionsArePeople")
	}
	return i18n.T("import.mentionsAreText")
}

// addPicker adds a row with a label and a button that opens a list.
func addPicker[T comparable](p *preview, label string, current T, values []T, name func(T) string, choose func(T)) {
	const labelWidth, buttonWidth = 130, 180
	font := kit.Font(theme.TextSize(), fyne.TextStyle{})
	shown := name(current)
	if shown == "" {
		shown = i18n.T("import.choose")
	}
	picker := kit.NewButton(font.Ellipsis(shown, buttonWidth-40), nil)
	picker.Icon, picker.IconLast = theme.MenuDropDownIcon(), true
	picker.OnTapped = func() {
		var items []kit.MenuItem
		for _, value := range values {
			items = append(items, kit.MenuItem{Label: name(value), Checked: value == current, Run: func() {
				choose(value)
				p.reread()
			}})
		}
		kit.ShowMenuByKey(kit.CanvasOf(p.dialog), kit.Below(picker), items)
	}
	p.pickers[label], p.first = picker, cmp.Or(p.first, picker)
	height := picker.MinSize().Height
	p.choices.Add(kit.Row(8,
		container.NewGridWrap(fyne.NewSize(labelWidth, height), kit.NewLabel(font.Ellipsis(label, labelWidth), kit.Plain)),
		container.NewGridWrap(fyne.NewSize(buttonWidth, height), picker),
	))
}
