package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"werkbaum/internal/i18n"
	"werkbaum/internal/store"
)

// shutdownWait lets one wait for a busy file run out.
const shutdownWait = store.MaxWait + 500*time.Millisecond

// Close tells whether the window may close without asking: it stores what is
// not stored yet. After ErrNotSaved, ask the user and offer SaveAs; after
// ErrUnsent, ask too. In any case the workspace goes on working until Shutdown.
func (w *Workspace) Close(done func(error)) {
	done = w.reply(done)
	waiting := 1
	var failure error
	flushed := func(err error) {
		if err != nil {
			failure = cmp.Or(failure, notSaved(err))
		}
		if waiting--; waiting == 0 && failure != nil {
			done(failure)
		} else if waiting == 0 {
			w.sendAll(done)
		}
	}
	for _, d := range w.documents {
		if d.atRisk() {
			waiting++
			d.flush(flushed)
		}
	}
	flushed(nil)
}

// Shutdown stores what is left and lets go of all locks. Call it after the event
// loop has ended, and never from a callback of this package. It blocks, needs no
// Post, and calls nobody back.
//
// Text that cannot be stored goes into a new document, "Recovered". If that
// fails too, the error names the temporary file that holds the text.
func (w *Workspace) Shutdown() error {
	w.inbox.attach(nil)
	if w.stopped {
		return nil
	}
	w.published, w.stopped = w.State(), true
	w.cancelOpen()
	w.front.leave()
	w.FocusLost()
	w.watcher.Close()
	// On real time: the clock of a test must not be able to hang it.
	w.inbox.pump(time.After(shutdownWait), func() bool { return w.underWay == 0 })

	failures := []error{w.closeWriters()}
	for _, d := range w.documents {
		if d.atRisk() {
			failures = append(failures, w.recover(d.buffer.String()))
		}
	}
	return errors.Join(failures...)
}

func (w *Workspace) recover(text string) error {
	meta := store.Meta{Name: i18n.T("workspace.recovered"), Named: true}
	_, err := w.profile.Create(store.Draft{ID: store.NewID(), Meta: meta, Text: text})
	if err == nil {
		return nil
	}
	path, fileErr := writeTemporary(text)
	if fileErr != nil {
		return errors.Join(notSaved(err), fileErr)
	}
	return &RescueError{Path: path, Err: err}
}

// RescueError tells that the profile could not take a text at all, and where it is instead.
type RescueError struct {
	Path string
	Err  error
}

func (e *RescueError) Error() string {
	return fmt.Sprintf("%v; the text that could not be stored is in %s", e.Err, e.Path)
}
func (e *RescueError) Unwrap() error { return e.Err }

func writeTemporary(text string) (path string, err error) {
	file, err := os.CreateTemp("", "recovered-*.werkbaum")
	if err != nil {
		return "", err
	}
	_, err = io.WriteString(file, text)
	return file.Name(), errors.Join(err, file.Sync(), file.Close())
}
