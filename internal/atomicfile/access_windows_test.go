package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"werkbaum/test/expect"
)

func TestAWriteOutlastsAScanner(t *testing.T) {
	path := oldFile(t)
	scanner, err := os.Open(path) // It lets nobody replace the file.
	expect.NoError(t, err)
	expect.NoError(t, WriteIf(path, fillNew, func() error {
		time.AfterFunc(100*time.Millisecond, func() { _ = scanner.Close() })
		return nil
	}))
	wantOnly(t, path, newText)
}

func TestOurOwnReaderIsNotInTheWay(t *testing.T) {
	path := oldFile(t)
	reader, err := Open(path)
	expect.NoError(t, err)
	err = Write(path, fillNew)
	expect.NoError(t, reader.Close())
	expect.NoError(t, err)
	wantOnly(t, path, newText)
}

func TestAHardLinkedFileStaysOneFile(t *testing.T) {
	path, other := oldFile(t), filepath.Join(tempDir(t), "other")
	expect.NoError(t, os.Link(path, other))
	expect.NoError(t, Write(path, fillNew))
	wantOnly(t, other, newText)
}
