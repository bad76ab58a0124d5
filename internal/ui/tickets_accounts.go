package ui

import (
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/i18n"
	"werkbaum/internal/tracker"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

// trackers signs in and out.
type trackers struct{ *tickets }

// show lists the accounts, or goes straight to signing in if there is none.
func (t trackers) show() {
	if !t.signedIn() {
		t.askToSignIn(tracker.Account{})
		return
	}
	sites, list := t.sites, kit.NewList()
	var rows []kit.ListRow
	for _, site := range sites {
		rows = append(rows, kit.ListRow{Title: site.Host(), Note: site.Kind().Title})
	}
	list.SetRows(rows, 0)
	dialog := &kit.Dialog{Title: i18n.T("tickets.trackers"), Width: 500, Height: 240, Content: list}
	current := func() tracker.Account { return sites[max(0, list.Current())].Account }
	dialog.Aside = []*kit.Button{
		dialog.Closing(i18n.T("tickets.signIn")+"…", kit.Outlined, func() { t.askToSignIn(current()) }),
		dialog.Closing(i18n.T("tickets.signOut"), kit.Outlined, func() { t.signOut(current()) }),
	}
	dialog.Buttons = []*kit.Button{dialog.Closing(i18n.T("common.close"), kit.Primary, nil)}
	t.dialogs.open(dialog, list)
}

func (t trackers) signOut(account tracker.Account) {
	t.request(i18n.T("tickets.signOut"), func(context.Context, tracker.Progress) func() {
		err := t.accounts.SignOut(account)
		return func() {
			t.readSites(func() { t.dialogs.confirm(i18n.T("tickets.signedOut", "Host", account.Host()))(err) })
		}
	})
}

// signInForm is the fields of the dialog. Those for a password show only for a tracker that takes one.
type signInForm struct {
	kind                       tracker.Kind
	kinds                      []*kit.Button
	address, web, user, secret *kit.Entry
	ldap                       *widget.Check
	problem                    *kit.Label
}

func newSignInForm() *signInForm {
	f := &signInForm{
		address: kit.NewEntry(i18n.T("tickets.address")), web: kit.NewEntry(i18n.T("tickets.web")),
		user: kit.NewEntry(i18n.T("tickets.user")), secret: kit.NewEntry(""), problem: kit.NewLabel("", kit.Warning),
	}
	f.secret.Password, f.problem.Shrinks = true, true
	f.ldap = widget.NewCheck("LDAP", nil)
	return f
}

func (f *signInForm) choose(kind tracker.Kind) {
	if f.address.Text == f.kind.Home {
		f.address.SetText(kind.Home)
	}
	f.kind = kind
	for i, button := range f.kinds {
		button.SetState(true, tracker.Kinds[i].Name == kind.Name)
	}
	kit.SetVisible(f.web, kind.Password)
	kit.SetVisible(f.user, kind.Password)
	kit.SetVisible(f.ldap, kind.Password)
	if f.secret.SetPlaceHolder(i18n.T("tickets.token")); kind.Password {
		f.secret.SetPlaceHolder(i18n.T("tickets.password"))
	}
}

// askToSignIn starts from an account, since mostly its token is to be renewed.
func (t trackers) askToSignIn(like tracker.Account) {
	f, kinds := newSignInForm(), kit.Row(6)
	dialog := &kit.Dialog{Title: i18n.T("tickets.signInTitle"), Width: 500}
	for _, kind := range tracker.Kinds {
		button := kit.NewButton(kind.Title, func() {
			f.choose(kind)
			dialog.Refresh()
		})
		f.kinds = append(f.kinds, button)
		kinds.Add(button)
	}
	if f.choose(like.Kind()); like.API != "" {
		address, web := like.Typed()
		f.address.SetText(address)
		f.web.SetText(web)
	}
	dialog.Content = kit.Column(8, kit.Paragraph(i18n.T("tickets.signInHelp")), kinds, f.address, f.web, f.user, f.secret, f.ldap, f.problem)
	accept := kit.NewButton(i18n.T("tickets.signIn"), func() { t.signIn(dialog, f) })
	accept.Look = kit.Primary
	dialog.Buttons = []*kit.Button{dialog.CancelButton(), accept}
	t.dialogs.open(dialog, f.address)
	f.address.SetSelected(f.address.Text)
}

// signIn leaves the dialog open until it has worked, so that a slip costs no typing.
func (t trackers) signIn(dialog *kit.Dialog, f *signInForm) {
	web := ""
	if f.kind.Password {
		web = strings.TrimSpace(f.web.Text)
	}
	account, err := tracker.NewAccount(f.kind.Name, f.address.Text, web)
	if f.problem.Set(wording.Error(err), kit.Warning); err != nil {
		return
	}
	if f.secret.Text == "" { // A stray Enter asks nobody.
		t.dialogs.canvas.Focus(f.secret)
		return
	}
	credentials := tracker.Credentials{User: strings.TrimSpace(f.user.Text), Secret: f.secret.Text, LDAP: f.ldap.Checked}
	t.request(i18n.T("tickets.signIn"), func(ctx context.Context, _ tracker.Progress) func() {
		err := t.accounts.SignIn(ctx, account, credentials)
		return func() {
			if err != nil && !errors.Is(err, tracker.ErrNoKeyring) {
				t.dialogs.report(err)
				return
			}
			dialog.Close()
			clear(t.asked)
			t.readSites(func() {
				if t.dialogs.notices.say(i18n.T("tickets.signedIn", "Host", account.Host())); err != nil {
					t.dialogs.tell(i18n.T("tickets.signedIn", "Host", account.Host()), wording.Error(err))
				}
			})
		}
	})
}
