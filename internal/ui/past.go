package ui

import (
	"context"
	"errors"

	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/ui/kit"
)

// past finds the earlier texts of the document in front.
type past struct {
	*comparing
	dialogs    *dialogs
	paths      *paths
	background *background
	library    *library.Library
}

// of belongs off the UI thread.
func (p past) of(ctx context.Context, document string) (*library.Past, error) {
	doc, err := p.library.Get(document)
	if err != nil {
		return library.PastOf(ctx, nil, "") // a text that is not stored has none
	}
	return doc.Past(ctx)
}

// report says nothing of work that the user has cancelled.
func (p past) report(err error) {
	if !errors.Is(err, context.Canceled) {
		p.dialogs.report(err)
	}
}

// compareChoice is a row of the dialog.
type compareChoice struct {
	row kit.ListRow
	run func()
}

// askWhatToCompare opens at once, so that no key meant for it reaches the text. Versions and commits follow.
func (p past) askWhatToCompare() {
	document, weekAgo := p.front.state.ID, p.dialogs.today().Add(-7)
	dialog := &kit.Dialog{Width: 560, Height: 420, Passing: true}
	picker := kit.NewPicker(i18n.T("compare.placeholder"), func(c compareChoice) kit.ListRow { return c.row }, func(c compareChoice) {
		dialog.Close()
		c.run()
	})
	choice := func(row kit.ListRow, find finder) compareChoice {
		return compareChoice{row, func() { p.compare(document, find) }}
	}
	picker.Typed = func(name string) compareChoice {
		return choice(kit.ListRow{Title: i18n.T("status.named", "Name", name)}, func(ctx context.Context, all *library.Past) (library.Earlier, error) {
			return all.Find(ctx, name)
		})
	}
	choices := []compareChoice{
		choice(kit.ListRow{Title: i18n.T("compare.weekAgo")}, func(ctx context.Context, all *library.Past) (library.Earlier, error) {
			return all.On(ctx, weekAgo)
		}),
		{kit.ListRow{Title: i18n.T("compare.file")}, func() { p.askForFile(document) }},
	}
	picker.SetItems(choices, nil)
	dialog.Content = picker.Container
	p.dialogs.open(dialog, picker.Field)
	go func() {
		all, err := p.of(context.Background(), document)
		kit.Post(func() {
			if err != nil || !dialog.IsOpen() {
				return // choosing a row tells the error
			}
			for _, m := range all.Moments {
				choices = append(choices, choice(p.rowOf(m), func(ctx context.Context, all *library.Past) (library.Earlier, error) { return all.At(ctx, m) }))
			}
			picker.SetItems(choices, nil)
		})
	}()
}

func (p past) rowOf(m library.Moment) kit.ListRow {
	row := kit.ListRow{Title: m.Version.Name, Note: p.dialogs.when(m.Time)}
	if m.Version.ID == 0 {
		row.Title = m.Commit.ID[:7] + "  " + m.Commit.Subject
	} else if row.Title == "" {
		row.Title = reasonName(m.Version.Reason)
	}
	return row
}

func (p past) askForFile(document string) {
	p.paths.choose(filedialog.Request{
		Purpose: filedialog.Read, Title: i18n.T("compare.show"), Accept: i18n.T("compare.show"),
		Chosen: func(path string) {
			p.compare(document, func(ctx context.Context, _ *library.Past) (library.Earlier, error) {
				return library.EarlierFile(ctx, path)
			})
		},
	})
}

// finder picks a text from a past, off the UI thread.
type finder func(context.Context, *library.Past) (library.Earlier, error)

func (p past) compare(document string, find finder) {
	p.background.run(i18n.T("compare.running"), func(ctx context.Context, _ func(float64)) func() {
		var earlier library.Earlier
		all, err := p.of(ctx, document)
		if err == nil {
			earlier, err = find(ctx, all)
		}
		return func() {
			if p.report(err); err == nil {
				p.start(document, earlier, p.dialogs.today())
			}
		}
	})
}
