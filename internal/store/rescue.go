package store

// A window that must end while the profile refuses its text writes that text to
// a plain file, in the first of several places that takes it.

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"werkbaum/internal/atomicfile"
)

const (
	rescueEnding = ".werkbaum"
	// noteStart makes the first line a comment, so that the file opens as a plan too.
	noteStart = "%% "
)

// Unsaved is a text that could not be stored before its window ended.
type Unsaved struct {
	Key  string    `json:"key"` // of its document; an id could hold a password
	Name string    `json:"name"`
	Time time.Time `json:"time"`
	Text string    `json:"-"`
	Path string    `json:"-"` // of the file that holds it
}

// Rescue keeps the text of a document where Rescues finds it after a reboot, and
// returns the path. It takes no lock and does not wait. It works on a full disk,
// in the room that Tidy has set aside, and elsewhere if the profile is unwritable.
func (p *Profile) Rescue(id, name, text string) (path string, err error) {
	note, err := json.Marshal(Unsaved{Key: Key(id), Name: CleanName(name), Time: p.now()})
	if err != nil {
		return "", err
	}
	content := noteStart + string(note) + "\n" + text
	var failures []error
	for _, dir := range p.rescues.all() {
		path := filepath.Join(dir, p.rescues.prefix()+rand.Text()+rescueEnding)
		err := step("rescue "+dir, func() error { return p.rescues.write(path, content) })
		if err == nil {
			return path, nil
		}
		failures = append(failures, inFile(dir, err))
	}
	return "", errors.Join(failures...)
}

func (r *rescueDirs) write(path, content string) error {
	dir := filepath.Dir(path)
	if err := atomicfile.MakeDirs(dir); err != nil {
		return err
	}
	if !r.trusts(dir) {
		return fs.ErrPermission
	}
	unfinished := path + ".part"
	// Written over, the reserve needs no new blocks. What is left of it goes to the next window.
	_ = os.Rename(filepath.Join(dir, reserveFile), unfinished)
	err := overwrite(unfinished, content)
	if err != nil && isFull(err) && os.Remove(unfinished) == nil {
		err = overwrite(unfinished, content) // Some file systems never write in place.
	}
	if err == nil {
		err = os.Rename(unfinished, path)
	}
	if err != nil {
		_ = os.Remove(unfinished) // It may not have been made.
		return err
	}
	return atomicfile.SyncDir(dir)
}

func overwrite(path, content string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if _, err = file.WriteString(content); err == nil {
		err = cmp.Or(file.Truncate(int64(len(content))), file.Sync())
	}
	return cmp.Or(err, file.Close())
}

// Rescues returns the texts that Rescue has kept for this profile, oldest first.
// If some cannot be read, it returns the others with the error.
func (p *Profile) Rescues() (found []Unsaved, err error) {
	var failures []error
	for _, dir := range p.rescues.all() {
		if !p.rescues.trusts(dir) {
			continue
		}
		files, _ := os.ReadDir(dir) // A place that cannot be listed took nothing.
		for _, file := range files {
			name := file.Name()
			// The profile's own place goes with it when it is moved.
			ours := dir == p.rescues.ownDir() || strings.HasPrefix(name, p.rescues.prefix())
			if !ours || !strings.HasSuffix(name, rescueEnding) {
				continue
			}
			if unsaved, err := readRescue(filepath.Join(dir, name)); err == nil {
				found = append(found, unsaved)
			} else if !errors.Is(err, fs.ErrNotExist) {
				failures = append(failures, err)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Unsaved) int { return a.Time.Compare(b.Time) })
	return found, errors.Join(failures...)
}

func readRescue(path string) (Unsaved, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return Unsaved{}, err
	}
	var unsaved Unsaved
	note, text, _ := strings.Cut(string(content), "\n")
	if json.Unmarshal([]byte(strings.TrimPrefix(note, noteStart)), &unsaved) != nil {
		unsaved, text = Unsaved{}, string(content) // Someone has edited it. It becomes a document of its own.
	}
	unsaved.Text, unsaved.Path = text, path
	return unsaved, nil
}

// TakeRescue moves a rescued text into the profile. It becomes a version of its
// document that stays for good, and restoring that is up to the caller. If the
// document is missing, deleted or unreadable, it becomes a new one, and the
// version is zero. Several processes may take one rescue: it arrives once.
func (p *Profile) TakeRescue(u Unsaved) (entry Entry, version VersionID, err error) {
	err = p.withRoom(u.Key, len(u.Text), func() (err error) {
		entry, err = p.update("rescue", u.Key, func(r *record) (err error) {
			if r.gone != nil {
				return ErrNotFound
			}
			if version = r.keptForGood(readOnlyBytes(u.Text)); version == 0 {
				version, err = r.addVersion(readOnlyBytes(u.Text), Version{Reason: Rescued, Time: u.Time})
			}
			return err
		})
		return err
	})
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) || errors.Is(err, ErrNewer) {
		var doc Document
		meta := Meta{Name: cmp.Or(u.Name, preview(u.Text))}
		doc, err = p.Adopt(Draft{ID: "rescued-" + shortHash(filepath.Base(u.Path)), Meta: meta, Text: u.Text})
		entry, version = doc.Entry, 0
	}
	if err != nil {
		return Entry{}, 0, err
	}
	if err := os.Remove(u.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return entry, version, err
	}
	return entry, version, atomicfile.SyncDir(filepath.Dir(u.Path))
}
