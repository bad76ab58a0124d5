package host

import (
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/adrg/xdg"

	"werkbaum/internal/atomicfile"
)

// CatchCrashes makes the runtime write a crash of this process to a log. If an
// earlier process left one, it returns the path at which that is now kept.
func CatchCrashes(now time.Time) (earlier string, err error) {
	path, err := xdg.StateFile("werkbaum/crash.log")
	if err != nil {
		return "", err
	}
	// All windows append to this one file, so it is emptied and never replaced.
	log, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return "", err
	}
	defer log.Close()
	if err := debug.SetCrashOutput(log, debug.CrashOptions{}); err != nil {
		return "", err
	}
	if info, err := log.Stat(); err != nil || info.Size() == 0 {
		return "", err
	}
	earlier = filepath.Join(filepath.Dir(path), now.Format("crash-2006-01-02-150405.log"))
	err = atomicfile.WritePrivate(earlier, func(w io.Writer) error {
		_, err := io.Copy(w, log)
		return err
	}, nil)
	if err != nil {
		return "", err
	}
	return earlier, os.Truncate(path, 0)
}
