package atomicfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"werkbaum/internal/failpoint"
	"werkbaum/test/expect"
)

const colleague = 4242

// forColleague is the ACL u::rw,u:4242:rw,g::-,m::rw,o::- as Linux stores it.
func forColleague() []byte {
	list := binary.LittleEndian.AppendUint32(nil, 2)
	for _, e := range [][3]int32{{0x01, 6, -1}, {0x02, 6, colleague}, {0x04, 0, -1}, {0x10, 6, -1}, {0x20, 0, -1}} {
		list = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(list, uint32(e[0]|e[1]<<16)), uint32(e[2]))
	}
	return list
}

func setAttribute(t *testing.T, path, name string, value []byte) {
	t.Helper()
	if err := unix.Setxattr(path, name, value, 0); err != nil {
		t.Skipf("no %s here: %v", name, err)
	}
}

func attribute(path, name string) []byte {
	value, _ := sized(func(into []byte) (int, error) { return unix.Getxattr(path, name, into) })
	return value
}

func stat(t *testing.T, path string) *syscall.Stat_t {
	t.Helper()
	info, err := os.Stat(path)
	expect.NoError(t, err)
	return info.Sys().(*syscall.Stat_t)
}

// asColleague runs do with another user's rights to files, if the test runs as root.
func asColleague(t *testing.T, dir string, do func() error) error {
	if os.Geteuid() != 0 {
		return do()
	}
	expect.NoError(t, os.Chmod(filepath.Dir(dir), 0o711))
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // The thread ends with the goroutine.
		if _, _, errno := unix.RawSyscall(unix.SYS_SETRESUID, colleague, colleague, colleague); errno != 0 {
			done <- errno
			return
		}
		done <- do()
	}()
	return <-done
}

func TestTheAccessListAndAttributesAreKept(t *testing.T) {
	path := oldFile(t)
	setAttribute(t, path, accessList, forColleague())
	setAttribute(t, path, "user.xdg.tags", []byte("plans"))
	before := stat(t, path)
	expect.NoError(t, Write(path, fillNew))
	wantOnly(t, path, newText)
	if !bytes.Equal(attribute(path, accessList), forColleague()) || string(attribute(path, "user.xdg.tags")) != "plans" {
		t.Errorf("list %x, tags %q", attribute(path, accessList), attribute(path, "user.xdg.tags"))
	}
	if after := stat(t, path); after.Mode != before.Mode || after.Ino == before.Ino {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestTheFoldersListDoesNotOpenAFileUp(t *testing.T) {
	path := oldFile(t)
	expect.NoError(t, os.Chmod(path, 0o640))
	setAttribute(t, filepath.Dir(path), "system.posix_acl_default", forColleague())
	expect.NoError(t, Write(path, fillNew))
	if list := attribute(path, accessList); list != nil {
		t.Errorf("it now has the list %x", list)
	}
}

func TestAColleaguesSaveDoesNotLockTheOwnerOut(t *testing.T) {
	path := oldFile(t)
	setAttribute(t, path, accessList, forColleague())
	expect.NoError(t, os.Chmod(filepath.Dir(path), 0o777))
	expect.NoError(t, asColleague(t, filepath.Dir(path), func() error { return Write(path, fillNew) }))
	wantOnly(t, path, newText)
	if owner := stat(t, path).Uid; int(owner) != os.Geteuid() {
		t.Errorf("it now belongs to %d", owner)
	}
}

func TestAFolderThatCannotBeListedTakesAFile(t *testing.T) {
	dir := tempDir(t)
	path := filepath.Join(dir, "plan")
	expect.NoError(t, os.Chmod(dir, 0o333))
	err := asColleague(t, dir, func() error { return Write(path, fillNew) })
	expect.NoError(t, errors.Join(err, os.Chmod(dir, 0o700)))
	wantOnly(t, path, newText)
}

func TestAPrivateFileIsClosedToAllWhoCouldReadTheOldOne(t *testing.T) {
	path := oldFile(t)
	setAttribute(t, path, accessList, forColleague())
	expect.NoError(t, WritePrivate(path, fillNew, nil))
	if mode := stat(t, path).Mode & 0o777; mode != 0o600 {
		t.Errorf("mode %o", mode)
	}
}

func hardLinked(t *testing.T) (path, other string) {
	path, other = oldFile(t), filepath.Join(tempDir(t), "other")
	expect.NoError(t, os.Link(path, other))
	return path, other
}

func TestAHardLinkedFileStaysOneFile(t *testing.T) {
	path, other := hardLinked(t)
	for _, text := range []string{newText, "short"} {
		expect.NoError(t, Write(path, func(w io.Writer) error { _, err := io.WriteString(w, text); return err }))
		wantOnly(t, path, text)
		wantOnly(t, other, text)
	}
}

func TestAFailedWriteInPlaceIsUndone(t *testing.T) {
	path, _ := hardLinked(t)
	failure := errors.New("failure")
	next := failure
	defer failpoint.Install(func(name string) (err error) {
		if name == "file.overwritten" {
			err, next = next, nil
		}
		return err
	})()
	for _, confirm := range []func() error{nil, func() error { return failure }} {
		if err := WriteIf(path, fillNew, confirm); !errors.Is(err, failure) {
			t.Errorf("got %v", err)
		}
		wantOnly(t, path, oldText)
	}
}

func TestOnlyAMixtureIsReadAsTheOldContent(t *testing.T) {
	path, _ := hardLinked(t)
	copies := copiesOf(path)
	expect.NoError(t, errors.Join(os.WriteFile(copies.before, []byte(oldText), 0o600), os.WriteFile(copies.after, []byte(newText), 0o600)))
	mixture := oldText + newText[len(oldText):]
	for _, c := range [][2]string{{newText, newText}, {"edited since then", "edited since then"}, {mixture, oldText}} {
		expect.NoError(t, os.WriteFile(path, []byte(c[0]), 0o600))
		file, err := Open(path)
		expect.NoError(t, err)
		got, err := io.ReadAll(file)
		if expect.NoError(t, errors.Join(err, file.Close())); string(got) != c[1] {
			t.Errorf("%q reads as %q", c[0], got)
		}
	}
	expect.NoError(t, Write(path, fillNew))
	wantOnly(t, path, newText)
}
