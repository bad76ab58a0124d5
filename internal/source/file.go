// Package source reads and saves the files, and fetches the URLs, that
// documents come from. Every call blocks; none belongs on the UI thread.
package source

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/failpoint"
	"werkbaum/internal/plain"
)

// readTimeout is long enough for a network drive to wake up.
const readTimeout = 10 * time.Second

var (
	// ErrNotAFile refuses a directory, a device or a pipe.
	ErrNotAFile = atomicfile.ErrNotAFile
	// ErrNoAnswer is a context.DeadlineExceeded: the file's drive hangs.
	ErrNoAnswer error = noAnswer{}
)

type noAnswer struct{}

func (noAnswer) Error() string { return "the drive did not answer in time" }
func (noAnswer) Unwrap() error { return context.DeadlineExceeded }

// File is what a file held when it was read.
type File struct {
	Text     string
	Encoding Encoding
	ReadOnly bool
}

// Resolve returns the path that identifies a file: absolute, and with every
// symbolic link followed. The file need not exist.
func Resolve(path string) (string, error) {
	return inTime(path, atomicfile.Resolve)
}

// ReadFile reads a plan. Its error is a *fs.PathError around the cause, such as
// fs.ErrNotExist, ErrNotAFile, ErrNoAnswer or one of package plain.
func ReadFile(path string) (File, error) {
	file, err := inTime(path, readFile)
	if err == nil {
		return file, nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return File{}, &fs.PathError{Op: "open", Path: path, Err: err}
}

// inTime leaves behind a read that hangs, since the system cannot cancel one.
func inTime[T any](path string, read func(string) (T, error)) (none T, err error) {
	type outcome struct {
		result T
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		_ = failpoint.At("file.read") // A test stalls here, as a drive would.
		result, err := read(path)
		done <- outcome{result, err}
	}()
	select {
	case o := <-done:
		return o.result, o.err
	case <-time.After(readTimeout):
		return none, &fs.PathError{Op: "open", Path: path, Err: ErrNoAnswer}
	}
}

func readFile(path string) (File, error) {
	// Opening a pipe would wait for a writer, so look first.
	info, err := os.Stat(path)
	if err != nil {
		return File{}, err
	}
	if !info.Mode().IsRegular() {
		return File{}, ErrNotAFile
	}
	opened, err := atomicfile.Open(path)
	if err != nil {
		return File{}, err
	}
	defer opened.Close()
	file, err := Read(opened)
	file.ReadOnly = !atomicfile.Writable(path, info)
	return file, err
}

// Read reads a plan and its encoding from a stream.
func Read(from io.Reader) (File, error) {
	content := bufio.NewReader(from)
	mark, err := content.Peek(markLength)
	if err != nil && !errors.Is(err, io.EOF) {
		return File{}, err
	}
	file := File{Encoding: encodingOf(mark)}
	file.Text, err = plain.Read(content)
	return file, err
}

// SaveFile replaces or creates a file, atomically and durably. It calls confirm
// as late as it can, when the new content is on disk and about to take the old
// one's place; an error from there leaves the file as it was.
func SaveFile(path, text string, encoding Encoding, confirm func() error) error {
	return atomicfile.WriteIf(path, func(to io.Writer) error { return encoding.Encode(to, text) }, confirm)
}
