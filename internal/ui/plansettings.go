package ui

import (
	"maps"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// planSettings is the dialog that writes a plan's "%%!" lines.
type planSettings struct {
	front   *front
	dialogs *dialogs
}

func (s planSettings) show() {
	if s.front.reading.plan == nil {
		return
	}
	document := s.front.state.ID
	form, problem := newSettingsForm(s.front.reading.plan.Tree, calendar.Of(s.dialogs.clock.Now())), kit.NewLabel("", kit.Warning)
	problem.Shrinks = true
	opened, _ := form.read()
	dialog := &kit.Dialog{Title: i18n.T("settings.title"), Width: 620, Height: form.MinSize().Height + 140}
	dialog.Content = kit.Between(6, nil, container.NewVScroll(form.Container), problem)
	accept := kit.NewButton(i18n.T("settings.apply"), func() {
		wanted, fault := form.read()
		if fault == "" && (s.front.state.ID != document || s.write(opened, wanted) != nil) {
			fault = i18n.T("diagram.textMovedOn")
		}
		if problem.Set(fault, kit.Warning); fault == "" {
			dialog.Close()
		}
	})
	accept.Look = kit.Primary
	dialog.Buttons = []*kit.Button{dialog.CancelButton(), accept}
	s.dialogs.open(dialog, form.days[notation.SizeXS])
}

// write changes only what the user has changed, since others may have written meanwhile.
func (s planSettings) write(opened, wanted notation.Settings) error {
	buffer := s.front.space.Buffer()
	text := buffer.String()
	now := notation.Parse(text).Settings
	if wanted.Days != opened.Days {
		now.Days = wanted.Days
	}
	if wanted.Week != opened.Week {
		now.Week = wanted.Week
	}
	if wanted.Team != opened.Team {
		now.Team = wanted.Team
	}
	if !maps.Equal(wanted.Capacity, opened.Capacity) {
		now.Capacity = wanted.Capacity
	}
	if !slices.Equal(wanted.Away, opened.Away) {
		now.Away = wanted.Away
	}
	if edits := notation.SetSettings(text, now); len(edits) > 0 {
		return buffer.ApplyInPlace(edits)
	}
	return nil
}

// mostPeopleInForm bounds the rows of the form. The settings of further people stay as they are.
const mostPeopleInForm = 60

// settingsForm has a field for each setting. An empty one stands for the default.
type settingsForm struct {
	*fyne.Container
	others   notation.Settings // what it has no field for
	days     [notation.SizeXXL + 1]*kit.Entry
	week     [7]*kit.Button
	team     *kit.Entry
	people   []string // and "" for everyone
	capacity map[string]*kit.Entry
	away     map[string]*kit.Entry
}

func newSettingsForm(tree *notation.Tree, today calendar.Date) *settingsForm {
	written := &tree.Settings
	f := &settingsForm{people: peopleIn(tree), capacity: map[string]*kit.Entry{}, away: map[string]*kit.Entry{}}
	f.others = notation.Settings{Team: written.Team, Capacity: maps.Clone(written.Capacity)}
	f.Container = kit.Column(6, kit.NewLabel(i18n.T("settings.days"), kit.Muted), f.makeDays(written),
		kit.Pad(2, 0, layout.NewSpacer()), kit.NewLabel(i18n.T("settings.week"), kit.Muted), f.makeWeek(written), kit.Pad(2, 0, layout.NewSpacer()))
	periods := map[string][]string{}
	for _, absence := range written.Away {
		if slices.Contains(f.people, absence.Person) {
			periods[absence.Person] = append(periods[absence.Person], absence.String())
		} else {
			f.others.Away = append(f.others.Away, absence)
		}
	}
	rows := container.New(layout.NewFormLayout())
	narrow := func(object fyne.CanvasObject) fyne.CanvasObject {
		return container.NewGridWrap(fyne.NewSize(96, object.MinSize().Height), object)
	}
	caption := func(text string) fyne.CanvasObject { return kit.Row(8, kit.NewLabel(text, kit.Plain), kit.Row(0)) }
	if len(f.people) == 1 {
		f.team, f.others.Team = numberField("1", float64(written.Team)), 0
		rows.Objects = append(rows.Objects, caption(i18n.T("settings.team")), narrow(f.team))
	} else {
		rows.Objects = append(rows.Objects, layout.NewSpacer(), container.NewBorder(nil, nil,
			narrow(kit.NewLabel(i18n.T("settings.capacity"), kit.Muted)), nil, kit.NewLabel(i18n.T("settings.away"), kit.Muted)))
	}
	example := calendar.Period{First: today.Add(14), Last: today.Add(18)}.String() + ", " + today.Add(31).String()
	for _, person := range f.people {
		f.away[person] = kit.NewEntry(i18n.T("settings.example", "Example", example))
		f.away[person].SetText(strings.Join(periods[person], ", "))
		if person == "" {
			rows.Objects = append(rows.Objects, caption(i18n.T("settings.holidays")), f.away[person])
			continue
		}
		f.capacity[person], f.away[person].PlaceHolder = numberField("100", float64(written.Capacity[person])), ""
		delete(f.others.Capacity, person)
		name := caption(kit.Font(kit.TextSize, fyne.TextStyle{}).Ellipsis(person, 140))
		rows.Objects = append(rows.Objects, name, container.NewBorder(nil, nil, narrow(f.capacity[person]), nil, f.away[person]))
	}
	f.Add(rows)
	return f
}

// peopleIn lists those that a plan names anywhere, and last "".
func peopleIn(tree *notation.Tree) []string {
	named := maps.Collect(maps.All(tree.Settings.Capacity))
	for i := range tree.Nodes {
		for _, person := range tree.Nodes[i].People {
			named[person] = 0
		}
	}
	people := slices.Sorted(maps.Keys(named))
	return append(people[:min(len(people), mostPeopleInForm)], "")
}

func numberField(placeholder string, value float64) *kit.Entry {
	field := kit.NewEntry(placeholder)
	if value > 0 {
		field.SetText(notation.FormatDays(value))
	}
	return field
}

func (f *settingsForm) makeDays(written *notation.Settings) fyne.CanvasObject {
	row := container.NewGridWithColumns(len(f.days) - 1)
	for size := notation.SizeXS; size <= notation.SizeXXL; size++ {
		f.days[size] = numberField(notation.FormatDays(new(notation.Settings).DaysOf(size)), written.Days[size])
		row.Add(kit.Column(2, kit.NewLabel(size.String(), kit.Plain), f.days[size]))
	}
	return row
}

func (f *settingsForm) makeWeek(written *notation.Settings) fyne.CanvasObject {
	row := container.NewGridWithColumns(len(f.week))
	for day := time.Monday; day <= 7; day++ {
		button := kit.NewButton(phrase.Weekday(day%7), nil)
		button.Look, button.On = kit.Outlined, written.WorkingWeek().Has(day%7)
		button.OnTapped = func() { button.SetState(true, !button.On) }
		f.week[day%7] = button
		row.Add(button)
	}
	return row
}

// read spells the fields as lines and parses those, so that the dialog accepts
// exactly what the text does. fault says what is wrong, if anything.
func (f *settingsForm) read() (s notation.Settings, fault string) {
	known := f.others
	for day, button := range f.week {
		if button.On {
			known.Week = known.Week.With(time.Weekday(day))
		}
	}
	if known.Week == 0 {
		return s, i18n.T("settings.noWeek")
	}
	if known.Week == calendar.MondayToFriday {
		known.Week = 0
	}
	lines := known.Lines()
	add := func(before, value, after string) {
		if value = strings.TrimSpace(value); value != "" {
			lines = append(lines, notation.SettingMark+" "+before+" "+value+after)
		}
	}
	for size := notation.SizeXS; size <= notation.SizeXXL; size++ {
		add("days: "+size.String(), strings.ReplaceAll(f.days[size].Text, ",", "."), "")
	}
	if f.team != nil {
		add("team:", strings.ReplaceAll(f.team.Text, ",", "."), "")
	}
	for _, person := range f.people {
		name := ""
		if person != "" {
			name = "@" + person
			add("capacity: "+name, strings.NewReplacer("%", "", ",", ".").Replace(f.capacity[person].Text), "%")
		}
		for period := range strings.SplitSeq(strings.NewReplacer("–", "..", " - ", "..", ";", ",").Replace(f.away[person].Text), ",") {
			add("away: "+name, period, "")
		}
	}
	tree := notation.Parse(strings.Join(lines, "\n"))
	if len(tree.Warnings) > 0 {
		return s, wording.Warning(tree.Warnings[0])
	}
	return tree.Settings, ""
}
