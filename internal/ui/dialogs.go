package ui

import (
	"errors"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
	"werkbaum/internal/workspace"
)

// dialogs shows the small dialogs: a message, a question, one line of text.
type dialogs struct {
	canvas  fyne.Canvas
	notices *notices
	clock   clockwork.Clock
	// remedy offers a way out of an error if it knows one, and reports whether it did.
	remedy func(error) bool
}

// open shows a dialog with the keyboard on focus.
func (d *dialogs) open(dialog *kit.Dialog, focus fyne.Focusable) { dialog.Open(d.canvas, focus) }

// ask shows a message with answers. The last answer is the safe one, which Enter gives.
func (d *dialogs) ask(title, message string, answers ...command.Command) {
	dialog := &kit.Dialog{Title: title, Width: 480, Content: kit.Paragraph(message)}
	for _, answer := range answers {
		dialog.Buttons = append(dialog.Buttons, dialog.Closing(answer.Label, kit.Outlined, answer.Run))
	}
	safe := dialog.Buttons[len(answers)-1]
	safe.Look = kit.Primary
	d.open(dialog, safe)
}

func (d *dialogs) tell(title, message string) { d.ask(title, message, do(i18n.T("common.close"), nil)) }

func cancel() command.Command { return do(i18n.T("common.cancel"), nil) }

// report tells why something that the user asked for failed, if it did.
func (d *dialogs) report(err error) {
	if err != nil && !errors.Is(err, workspace.ErrCancelled) && !d.remedy(err) {
		d.tell(i18n.T("error.title"), wording.Error(err))
	}
}

// confirm returns a callback that reports an error, or else shows the message in the strip.
func (d *dialogs) confirm(message string) func(error) {
	return func(err error) {
		if d.report(err); err == nil {
			d.notices.say(message)
		}
	}
}

// when words a moment, such as "yesterday, 14:05".
func (d *dialogs) when(moment time.Time) string { return i18n.When(moment, d.clock.Now()) }

func (d *dialogs) today() calendar.Date { return calendar.Of(d.clock.Now()) }

// question asks for one line of text.
type question struct {
	title, help, accept string
	text, placeholder   string
	mayBeEmpty          bool
	// check returns what is wrong with an answer, or "". It may be nil.
	check  func(answer string) string
	answer func(string)
	below  fyne.CanvasObject // further fields, if any
}

// problemOf makes a check from a parser.
func problemOf[T any](parse func(string) (T, error)) func(string) string {
	return func(answer string) string {
		_, err := parse(answer)
		return wording.Error(err)
	}
}

func (d *dialogs) prompt(q question) {
	field := kit.NewEntry(q.placeholder)
	field.SetSelected(q.text)
	problem := kit.NewLabel("", kit.Warning)
	problem.Shrinks = true
	content := kit.Column(6, field, problem)
	if q.below != nil {
		content.Add(q.below)
	}
	if q.help != "" {
		content = kit.Column(10, kit.Paragraph(q.help), content)
	}
	dialog := &kit.Dialog{Title: q.title, Width: 500, Content: content}
	accept := kit.NewButton(q.accept, func() {
		answer := strings.TrimSpace(field.Text)
		if q.check != nil {
			problem.Set(q.check(answer), kit.Warning)
		}
		if (answer != "" || q.mayBeEmpty) && problem.Text == "" {
			dialog.Close()
			q.answer(answer)
		}
	})
	accept.Look = kit.Primary
	dialog.Buttons = []*kit.Button{dialog.CancelButton(), accept}
	d.open(dialog, field)
}

// framed puts a hairline around an object.
func framed(object fyne.CanvasObject) fyne.CanvasObject {
	return container.NewStack(kit.Rule(), kit.Pad(1, 1, object))
}

func copyText(text string) { fyne.CurrentApp().Clipboard().SetContent(text) }
