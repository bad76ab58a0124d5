package lock

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// Role is what kind of process holds a lock.
type Role string

// The roles.
const (
	Window  Role = "window"
	Command Role = "command"
)

// Holder says who has a lock. It is zero if the holder could leave no note.
type Holder struct {
	PID   int       `json:"pid"`
	Host  string    `json:"host"`
	Since time.Time `json:"since"`
	Role  Role      `json:"role"`
}

func (h Holder) String() string {
	if h.PID == 0 {
		return "another process"
	}
	return fmt.Sprintf("a %s (process %d on %s, since %s)", h.Role, h.PID, h.Host, h.Since.Local().Format(time.DateTime))
}

// The note starts after the first byte, which nobody can read on Windows while it is locked.
const (
	noteOffset  = 1
	maxNoteSize = 1024
)

func writeHolder(path string, role Role) error {
	host, _ := os.Hostname() // An unknown host stays empty.
	note, err := json.Marshal(Holder{PID: os.Getpid(), Host: host, Since: time.Now(), Role: role})
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = file.WriteAt(note, noteOffset); err != nil {
		// Better no note than the previous holder's.
		err = errors.Join(err, file.Truncate(0))
	}
	return errors.Join(err, file.Close())
}

// readHolder decodes one value, and so ignores the tail of a longer, older note.
func readHolder(path string) Holder {
	file, err := os.Open(path)
	if err != nil {
		return Holder{}
	}
	defer file.Close()
	var holder Holder
	if json.NewDecoder(io.NewSectionReader(file, noteOffset, maxNoteSize)).Decode(&holder) != nil {
		return Holder{}
	}
	return holder
}
