// Package store keeps a profile: one bbolt file per document, and one for
// settings. Any number of processes use a profile at once, with none in charge.
// A file is open only for one transaction, every decision is made inside the
// transaction that acts on it, and a method returns once its write is durable.
//
// Methods are safe for concurrent use. They touch the disk and wait up to 2 s
// for a busy file, so they do not belong on a UI thread.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/jonboulle/clockwork"
)

// Options are what a profile needs from its program.
type Options struct {
	// Clock dates documents, versions and tombstones. Nil is the system's.
	Clock clockwork.Clock
	// Shipped lists the documents that come with the program.
	Shipped []Original
	// RescueDirs take the text that a profile's own disk refuses; see Profile.Rescue.
	// Nil is the user's state directory, /var/tmp and the temporary directory.
	RescueDirs []string
}

// Profile is an open profile. It holds no file, so there is nothing to close.
type Profile struct {
	*folder
	Settings *Settings

	clock   clockwork.Clock
	shipped []Original
	memory  memory
	room    room
	rescues rescueDirs
}

// Locate returns the directory of a profile, given its name or, with a path
// separator, its directory. The empty name is "default".
func Locate(profile string) (string, error) {
	if strings.ContainsAny(profile, "/"+string(filepath.Separator)) {
		return filepath.Abs(profile)
	}
	name := cmp.Or(profile, "default")
	if name == "." || !filepath.IsLocal(name) {
		return "", fmt.Errorf("%q: %w", name, ErrProfileName)
	}
	return filepath.Join(xdg.DataHome, "werkbaum", "profiles", name), nil
}

// Open opens the profile with a name or directory (see Locate), creates it if
// need be, and seeds the shipped documents. It reads no document. A profile
// that can only be read opens too; see ReadOnly.
func Open(profile string, options Options) (*Profile, error) {
	dir, err := Locate(profile)
	if err != nil {
		return nil, err
	}
	f := &folder{dir: dir}
	p := &Profile{folder: f, Settings: &Settings{f}, clock: options.Clock, shipped: options.Shipped, rescues: rescueDirs{f, options.RescueDirs}}
	p.room.profile = p
	if p.clock == nil {
		p.clock = clockwork.NewRealClock()
	}
	if p.rescues.others == nil {
		p.rescues.others = defaultRescueDirs()
	}
	// Before anything is created: a newer profile stays untouched.
	if err := p.Settings.refuseUnfit(); err != nil {
		return nil, err
	}
	if err := p.makeDirs(); err != nil {
		p.readOnly = &FileError{dir, unwritable(err)}
		if _, err := p.keys(); err != nil {
			return nil, p.readOnly
		}
		return p, nil
	}
	// On a full disk the other documents must still open. The next start tries again.
	if err := cmp.Or(p.Settings.ensure(), p.seed()); err != nil && !errors.Is(err, ErrFull) {
		return nil, err
	}
	return p, nil
}

// now is in the form in which a time comes back from a file, so == holds.
func (p *Profile) now() time.Time { return p.clock.Now().Round(0).UTC() }
