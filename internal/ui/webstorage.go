package ui

import (
	"context"
	"io"
	"io/fs"
	"os"
	"strings"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/filedialog"
	"werkbaum/internal/webstore"
)

// This file moves all documents at once: in from the web editor, and out again.

func (w *Window) importStorage() {
	choose := func() {
		w.choosePath(filedialog.Request{
			Purpose: filedialog.Read, Title: i18n.T("transfer.importTitle"), Accept: i18n.T("transfer.import"), Chosen: w.importFrom,
		})
	}
	w.ask(i18n.T("transfer.importTitle"), i18n.T("transfer.importHelp"), cancel(), do(i18n.T("transfer.chooseFile"), choose))
}

func (w *Window) importFrom(path string) {
	w.transfer(i18n.T("transfer.importTitle"), func() (string, []*webstore.Problem, error) {
		report, err := importFile(w.Profile, path)
		summary := i18n.N("transfer.imported", report.Added())
		if known := len(report.Documents) - report.Added(); known > 0 {
			summary += "\n" + i18n.N("transfer.known", known)
		}
		return summary, report.Problems, err
	})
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
	w.exportAll(filedialog.Request{Purpose: filedialog.Folder}, func(dir string) (webstore.Exported, error) {
		return webstore.ExportFiles(w.Profile, dir, false)
	})
}

func (w *Window) exportAllForWeb() {
	request := filedialog.Request{Purpose: filedialog.Write, Name: "werkbaum-storage.json"}
	w.exportAll(request, func(path string) (exported webstore.Exported, err error) {
		err = atomicfile.Write(path, func(file io.Writer) error {
			exported, err = webstore.ExportWeb(w.Profile, file)
			return err
		})
		return exported, err
	})
}

func (w *Window) exportAll(request filedialog.Request, write func(path string) (webstore.Exported, error)) {
	request.Title, request.Accept = i18n.T("menu.exportAll"), i18n.T("menu.export")
	request.Chosen = func(path string) {
		w.transfer(request.Title, func() (string, []*webstore.Problem, error) {
			exported, err := write(path)
			return i18n.N("transfer.exported", exported.Documents, "Path", path), exported.Problems, err
		})
	}
	w.choosePath(request)
}

// transfer does the work off the UI thread, and then tells how it went.
func (w *Window) transfer(title string, work func() (summary string, problems []*webstore.Problem, err error)) {
	w.inBackground(title, func(context.Context, func(float64)) func() {
		summary, problems, err := work()
		if err != nil {
			return func() { w.report(err) }
		}
		return func() { w.tell(title, summary+listProblems(problems)) }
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
