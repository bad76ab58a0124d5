package ui

import (
	"context"
	"os"
	"path/filepath"

	"werkbaum/internal/export"
	"werkbaum/internal/format"
	"werkbaum/internal/handout"
	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/kit"
)

// Printer shows the desktop's print dialog for a PDF, and returns when that is
// over. It fails where there is no such dialog.
type Printer func(title string, pdf *os.File) error

// printing prints what the diagram pane shows.
type printing struct {
	exports
	printer Printer // may be nil
}

// writeForPrint takes one sheet if that can be read, and else as many as it needs.
func writeForPrint(ctx context.Context, file, text string, o format.Options, paper export.Paper) error {
	const tiledScale = 0.7 // labels of 7 points
	fitted := o
	fitted.Picture.FitTo(paper)
	result, err := format.WriteFile(ctx, file, text, fitted)
	if err == nil && result.Points < handout.Readable {
		o.Paper, o.Scale = paper, tiledScale
		_, err = format.WriteFile(ctx, file, text, o)
	}
	return err
}

func (p printing) print() {
	text, title, name := p.front.text(), p.front.state.Name, p.paths.propose(".pdf")
	options := p.asShown(format.Options{Format: format.All.Named("pdf")})
	p.background.run(i18n.T("export.running"), func(ctx context.Context, tell func(float64)) func() {
		options.Progress = tell
		folder, err := os.MkdirTemp("", "werkbaum-print-") // which only this user can enter
		if err == nil {
			err = writeForPrint(ctx, filepath.Join(folder, name), text.String(), options, export.LocalPaper())
		}
		if err != nil {
			_ = os.RemoveAll(folder)
			return func() { p.dialogs.report(err) }
		}
		return func() { go p.handOver(title, filepath.Join(folder, name)) }
	})
}

// handOver leaves the file behind if a viewer gets it, since nothing tells when that is done with it.
func (p printing) handOver(title, file string) {
	if pdf, err := os.Open(file); err == nil { // just written
		printed := p.printer != nil && p.printer(title, pdf) == nil
		if _ = pdf.Close(); printed {
			_ = os.RemoveAll(filepath.Dir(file))
			return
		}
	}
	kit.Post(func() {
		err := showFile(file)
		p.dialogs.confirm(i18n.T("picture.inViewer", "Path", file))(err)
	})
}
