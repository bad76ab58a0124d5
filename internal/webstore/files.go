package webstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/store"
)

const (
	extension = ".werkbaum"
	// maxStemBytes leaves room for a number and the extension within 255 bytes.
	maxStemBytes = 200
)

// ExportFiles writes every document into dir as a plain file named after it.
// Unless overwrite is set, a file with other content is left alone, and the
// document gets a numbered name. That holds too while any document cannot be
// read: such a file may be its last copy.
func ExportFiles(ctx context.Context, profile *store.Profile, dir string, overwrite bool) (Exported, error) {
	var result Exported
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return result, err
	}
	if err := atomicfile.SyncDir(filepath.Dir(filepath.Clean(dir))); err != nil {
		return result, err
	}
	if overwrite {
		var trial Exported
		if _, err := trial.eachDocument(ctx, profile, func(store.Document) error { return nil }); err != nil {
			return result, err
		}
		overwrite = len(trial.Problems) == 0
	}
	names := namer{used: map[string]bool{}, tried: map[string]int{}}
	_, err := result.eachDocument(ctx, profile, func(doc store.Document) error {
		for {
			path := filepath.Join(dir, names.next(FileStem(doc.Name)))
			err := writeFile(path, doc.Text, overwrite && len(result.Problems) == 0)
			if err == nil {
				result.Paths = append(result.Paths, path)
			}
			if !errors.Is(err, fs.ErrExist) {
				return err
			}
		}
	})
	return result, err
}

// writeFile fails with fs.ErrExist if something else has the name.
func writeFile(path, text string, overwrite bool) error {
	fill := func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
	// Claiming the name first is the portable way not to replace a newcomer.
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	switch {
	case errors.Is(err, fs.ErrExist) && hasContent(path, text):
		return nil
	case errors.Is(err, fs.ErrExist) && overwrite:
		return atomicfile.Write(path, fill)
	case err != nil:
		return err
	}
	if err := cmp.Or(claim.Close(), atomicfile.Write(path, fill)); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func hasContent(path, text string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(text)) {
		return false
	}
	content, err := os.ReadFile(path)
	return err == nil && string(content) == text
}

// namer hands out names that differ even where case and accents' encoding do not count.
type namer struct {
	used  map[string]bool
	tried map[string]int // by stem
}

func (n namer) next(stem string) string {
	for key := fold(stem); ; {
		name := stem
		if n.tried[key]++; n.tried[key] > 1 {
			name = fmt.Sprintf("%s (%d)", stem, n.tried[key])
		}
		if !n.used[fold(name)] {
			n.used[fold(name)] = true
			return name + extension
		}
	}
}

func fold(name string) string { return cases.Fold().String(norm.NFD.String(name)) }

var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// FileStem turns a document's name into that of a visible, ordinary file on every
// system, less its ending.
func FileStem(name string) string {
	stem := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return '_'
		}
		return r
	}, strings.TrimSuffix(name, extension))
	stem = strings.ToValidUTF8(stem[:min(len(stem), maxStemBytes)], "")
	stem = strings.TrimRight(strings.TrimLeft(stem, ". -"), ". ")
	if deviceName.MatchString(stem) {
		return "_" + stem
	}
	return cmp.Or(stem, "plan")
}
