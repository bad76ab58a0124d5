package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAWriteOutlastsAScanner(t *testing.T) {
	path := oldFile(t)
	scanner, err := os.Open(path) // It lets nobody replace the file.
	must(t, err)
	must(t, WriteIf(path, fillNew, func() error {
		time.AfterFunc(100*time.Millisecond, func() { _ = scanner.Close() })
		return nil
	}))
	wantOnly(t, path, newText)
}

func TestOurOwnReaderIsNotInTheWay(t *testing.T) {
	path := oldFile(t)
	reader, err := Open(path)
	must(t, err)
	err = Write(path, fillNew)
	must(t, reader.Close())
	must(t, err)
	wantOnly(t, path, newText)
}

func TestAHardLinkedFileStaysOneFile(t *testing.T) {
	path, other := oldFile(t), filepath.Join(tempDir(t), "other")
	must(t, os.Link(path, other))
	must(t, Write(path, fillNew))
	wantOnly(t, other, newText)
}
