package ui

import (
	"context"
	"io/fs"
	"os"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/webstore"
)

// This file moves all documents at once: in from the web editor, and out again.

// storageCommand is what a browser's console needs to hand out the web editor's storage.
const storageCommand = "copy(JSON.stringify(localStorage))"

func (w *Window) importStorage() {
	choose := func() {
		w.choosePath(filedialog.Request{
			Purpose: filedialog.Read, Title: i18n.T("transfer.importTitle"), Accept: i18n.T("transfer.import"), Chosen: w.importFrom,
		})
	}
	dialog := &kit.Dialog{
		Title: i18n.T("transfer.importTitle"), Width: 520, Content: kit.Paragraph(i18n.T("transfer.importHelp", "Command", storageCommand)),
	}
	dialog.Aside = []*kit.Button{kit.NewButton(i18n.T("transfer.copyCommand"), func() {
		w.App.Clipboard().SetContent(storageCommand)
		w.strip.say(i18n.T("transfer.commandCopied"), kit.Accent)
	})}
	next := dialog.Closing(i18n.T("transfer.chooseFile"), kit.Primary, choose)
	dialog.Buttons = []*kit.Button{dialog.Closing(i18n.T("common.cancel"), kit.Outlined, nil), next}
	dialog.Open(w.frame.Canvas(), next)
}

func (w *Window) importFrom(path string) {
	w.transfer(i18n.T("transfer.importTitle"), func(context.Context) (string, []*webstore.Problem, error) {
		report, err := importFile(w.Profile, path)
		summary := i18n.N("transfer.imported", report.Added())
		if known := len(report.Documents) - report.Added(); known > 0 {
			summary += "\n" + i18n.N("transfer.known", known)
		}
		return summary, report.Problems, err
	}, do(i18n.T("command.switch"), w.showSwitcher))
}

func importFile(profile *store.Profile, path string) (webstore.Report, error) {
	file, err := os.Open(path)
	if err != nil {
		return webstore.Report{}, err
	}
	defer file.Close()
	report, err := webstore.Import(profile, file)
	if err != nil {
		err = &fs.PathError{Op: "import", Path: path, Err: err}
	}
	return report, err
}

func (w *Window) exportAllAsFiles() {
	w.exportAll(filedialog.Request{Purpose: filedialog.Folder}, func(ctx context.Context, profile *store.Profile, dir string) (webstore.Exported, error) {
		return webstore.ExportFiles(ctx, profile, dir, false)
	})
}

func (w *Window) exportAllForWeb() {
	w.exportAll(filedialog.Request{Purpose: filedialog.Export, Name: "werkbaum-storage.json"}, webstore.ExportWebFile)
}

func (w *Window) exportAll(request filedialog.Request, write func(context.Context, *store.Profile, string) (webstore.Exported, error)) {
	request.Title, request.Accept = i18n.T("menu.exportAll"), i18n.T("menu.export")
	request.Chosen = func(path string) {
		w.transfer(request.Title, func(ctx context.Context) (string, []*webstore.Problem, error) {
			exported, err := write(ctx, w.Profile, path)
			return i18n.N("transfer.exported", exported.Documents, "Path", path), exported.Problems, err
		})
	}
	w.choosePath(request)
}

// transfer does the work off the UI thread, and then tells how it went and offers what may come next.
func (w *Window) transfer(title string, work func(context.Context) (summary string, problems []*webstore.Problem, err error), next ...command) {
	w.inBackground(title, func(ctx context.Context, _ func(float64)) func() {
		summary, problems, err := work(ctx)
		if err != nil {
			return func() { w.report(err) }
		}
		return func() { w.ask(title, summary+listProblems(problems), append(next, do(i18n.T("common.close"), nil))...) }
	})
}

func listProblems(problems []*webstore.Problem) string {
	const mostListed = 6
	if len(problems) == 0 {
		return ""
	}
	lines := []string{"", "", i18n.N("transfer.leftOut", len(problems))}
	for _, problem := range problems[:min(len(problems), mostListed)] {
		lines = append(lines, i18n.T("error.about", "Cause", cause(problem.Err), "Subject", problem.Subject))
	}
	return strings.Join(lines, "\n")
}
