package ui

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"werkbaum"
	"werkbaum/assets"
	"werkbaum/internal/i18n"
	"werkbaum/internal/outline"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/workspace"
)

// This file has the small dialogs: a message, a question, one line of text.

// ask shows a message with answers. The last answer is the safe one, which Enter gives.
func (w *Window) ask(title, message string, answers ...command) {
	dialog := &kit.Dialog{Title: title, Width: 480, Content: kit.Paragraph(message)}
	for _, answer := range answers {
		dialog.Buttons = append(dialog.Buttons, dialog.Closing(answer.label, kit.Outlined, answer.run))
	}
	safe := dialog.Buttons[len(answers)-1]
	safe.Look = kit.Primary
	dialog.Open(w.frame.Canvas(), safe)
}

func (w *Window) tell(title, message string) { w.ask(title, message, do(i18n.T("common.close"), nil)) }

func cancel() command { return do(i18n.T("common.cancel"), nil) }

// report tells why something that the user asked for failed, if it did.
func (w *Window) report(err error) {
	if err != nil && !errors.Is(err, workspace.ErrCancelled) {
		w.tell(i18n.T("error.title"), explain(err))
	}
}

// confirm returns a callback that reports an error, or else says so much in the strip.
func (w *Window) confirm(message string) func(error) {
	return func(err error) {
		if w.report(err); err == nil {
			w.strip.say(message, kit.Accent)
		}
	}
}

// refuse tells why a key did nothing.
func (w *Window) refuse(err error) { w.strip.say(explain(err), kit.Warning) }

func (w *Window) when(moment time.Time) string { return i18n.When(moment, w.Clock.Now()) }

// question asks for one line of text.
type question struct {
	title, help, accept string
	text, placeholder   string
	// check returns what is wrong with an answer, or "". It may be nil.
	check  func(answer string) string
	answer func(string)
	below  fyne.CanvasObject // further fields, if any
}

// problemOf makes a check from a parser.
func problemOf[T any](parse func(string) (T, error)) func(string) string {
	return func(answer string) string {
		_, err := parse(answer)
		return explain(err)
	}
}

func (w *Window) prompt(q question) {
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
		if answer != "" && problem.Text == "" {
			dialog.Close()
			q.answer(answer)
		}
	})
	accept.Look = kit.Primary
	dialog.Buttons = []*kit.Button{dialog.Closing(i18n.T("common.cancel"), kit.Outlined, nil), accept}
	dialog.Open(w.frame.Canvas(), field)
}

func (w *Window) askForLine() {
	var line int
	w.prompt(question{
		title: i18n.T("prompt.lineTitle"), accept: i18n.T("prompt.go"), text: strconv.Itoa(w.editor.Caret().Line),
		check: func(answer string) string {
			if line, _ = strconv.Atoi(answer); line < 1 {
				return i18n.T("prompt.notALine")
			}
			return ""
		},
		answer: func(string) { w.goToLine(line) },
	})
}

func (w *Window) askForID() {
	id, found := w.editor.IDAtCaret()
	if !found {
		w.refuse(outline.ErrNoID)
		return
	}
	w.prompt(question{
		title: i18n.T("prompt.idTitle"), help: i18n.T("prompt.idHelp"), accept: i18n.T("prompt.rename"), text: id,
		check: func(name string) string { return explain(w.editor.CheckID(name)) }, answer: w.editor.RenameID,
	})
}

func (w *Window) showAbout() {
	picture := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	picture.SetMinSize(fyne.NewSquareSize(72))
	text := kit.Column(8,
		kit.Paragraph(i18n.T("about.text")),
		kit.Aside(i18n.T("about.profile", "Path", w.Profile.Dir())),
	)
	dialog := &kit.Dialog{
		Title: "Werkbaum " + werkbaum.About().Version, Width: 520,
		Content: container.NewBorder(nil, nil, kit.Column(0, picture), nil, kit.Pad(0, 8, text)),
	}
	dialog.Buttons = []*kit.Button{dialog.Closing(i18n.T("common.close"), kit.Primary, nil)}
	dialog.Open(w.frame.Canvas(), dialog.Buttons[0])
}

// framed puts a hairline around an object.
func framed(object fyne.CanvasObject) fyne.CanvasObject {
	return container.NewStack(kit.Rule(), kit.Pad(1, 1, object))
}

// watch calls changed for each change in the workspace, for as long as the dialog is open.
func (w *Window) watch(dialog *kit.Dialog, changed func(workspace.Change)) {
	w.watcher = changed
	dialog.OnClosed = func() { w.watcher = nil }
}
