package ui

import (
	"context"
	"io/fs"
	"os"
	"strings"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/webstore"
	"werkbaum/internal/wording"
)

// transfer moves all documents at once: in from the web editor, and out again.
type transfer struct {
	profile       *store.Profile
	dialogs       *dialogs
	paths         *paths
	background    *background
	showDocuments func()
}

// storageCommand is what a browser's console needs to hand out the web editor's storage.
const storageCommand = "copy(JSON.stringify(localStorage))"

func (t transfer) askToImport() {
	choose := func() {
		t.paths.choose(filedialog.Request{
			Purpose: filedialog.Read, Title: i18n.T("transfer.importTitle"), Accept: i18n.T("transfer.import"), Endings: []string{".json", ".txt"}, Chosen: t.importFrom,
		})
	}
	dialog := &kit.Dialog{
		Title: i18n.T("transfer.importTitle"), Width: 520, Content: kit.Paragraph(i18n.T("transfer.importHelp", "Command", storageCommand)),
	}
	dialog.Aside = []*kit.Button{kit.NewButton(i18n.T("transfer.copyCommand"), func() {
		copyText(storageCommand)
		t.dialogs.notices.say(i18n.T("transfer.commandCopied"))
	})}
	next := dialog.Closing(i18n.T("transfer.chooseFile"), kit.Primary, choose)
	dialog.Buttons = []*kit.Button{dialog.CancelButton(), next}
	t.dialogs.open(dialog, next)
}

func (t transfer) importFrom(path string) {
	t.run(i18n.T("transfer.importTitle"), func(context.Context) (string, []*webstore.Problem, error) {
		report, err := importFile(t.profile, path)
		summary := i18n.N("transfer.imported", report.Added())
		if known := len(report.Documents) - report.Added(); known > 0 {
			summary += "\n" + i18n.N("transfer.known", known)
		}
		return summary, report.Problems, err
	}, do(i18n.T("command.switch"), t.showDocuments))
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

func (t transfer) exportAsFiles() {
	t.exportAll(filedialog.Request{Purpose: filedialog.Folder}, func(ctx context.Context, profile *store.Profile, dir string) (webstore.Exported, error) {
		return webstore.ExportFiles(ctx, profile, dir, false)
	})
}

func (t transfer) exportForWeb() {
	t.exportAll(filedialog.Request{Purpose: filedialog.Export, Name: "werkbaum-storage.json"}, webstore.ExportWebFile)
}

func (t transfer) exportAll(request filedialog.Request, write func(context.Context, *store.Profile, string) (webstore.Exported, error)) {
	request.Title, request.Accept = i18n.T("menu.exportAll"), i18n.T("menu.export")
	request.Chosen = func(path string) {
		t.run(request.Title, func(ctx context.Context) (string, []*webstore.Problem, error) {
			exported, err := write(ctx, t.profile, path)
			return i18n.N("transfer.exported", exported.Documents, "Path", path), exported.Problems, err
		})
	}
	t.paths.choose(request)
}

// run does the work off the UI thread, and then tells how it went and offers what may come next.
func (t transfer) run(title string, work func(context.Context) (summary string, problems []*webstore.Problem, err error), next ...command.Command) {
	t.background.run(title, func(ctx context.Context, _ func(float64)) func() {
		summary, problems, err := work(ctx)
		if err != nil {
			return func() { t.dialogs.report(err) }
		}
		return func() {
			t.dialogs.ask(title, summary+listProblems(problems), append(next, do(i18n.T("common.close"), nil))...)
		}
	})
}

func listProblems(problems []*webstore.Problem) string {
	const mostListed = 6
	if len(problems) == 0 {
		return ""
	}
	lines := []string{"", "", i18n.N("transfer.leftOut", len(problems))}
	for _, problem := range problems[:min(len(problems), mostListed)] {
		lines = append(lines, i18n.T("error.about", "Cause", wording.Error(problem.Err), "Subject", problem.Subject))
	}
	return strings.Join(lines, "\n")
}
