package storetest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const diskVariable = "WERKBAUM_TEST_DISK"

// Disk is a small, real file system.
type Disk struct {
	Dir string
	t   *testing.T
}

// OnSmallDisk runs body with a tmpfs of that many bytes. To mount one without
// privileges, it runs the calling test again in a process with a mount namespace
// of its own, so do nothing in the test before this call. Processes that body
// starts see the disk too. It skips the test where the system does not permit this.
func OnSmallDisk(t *testing.T, size int, body func(Disk)) {
	t.Helper()
	if dir := os.Getenv(diskVariable); dir != "" {
		body(Disk{dir, t})
		return
	}
	dir := t.TempDir()
	inNamespace := func(command ...string) *exec.Cmd {
		const script = `mount -t tmpfs -o "size=$1" tmpfs "$2" && shift 2 && exec "$@"`
		args := []string{"--user", "--map-root-user", "--mount", "sh", "-c", script, "sh", strconv.Itoa(size), dir}
		return exec.CommandContext(t.Context(), "unshare", append(args, command...)...)
	}
	if output, err := inNamespace("true").CombinedOutput(); err != nil {
		t.Skipf("cannot mount a tmpfs in a private namespace: %v: %s", err, output)
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	cmd := inNamespace(executable(t), "-test.v", "-test.run", pattern)
	cmd.Env = append(os.Environ(), diskVariable+"="+dir)
	output, err := cmd.CombinedOutput()
	if err == nil && strings.Contains(string(output), "--- SKIP: "+t.Name()) {
		t.Skipf("on the small disk:\n%s", output)
	}
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Fatalf("on the small disk: %v\n%s", err, output)
	}
}

// Fill takes all the room that is left. It can be called again.
func (d Disk) Fill() {
	d.t.Helper()
	file, err := os.OpenFile(d.ballast(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		d.t.Fatal(err)
	}
	defer file.Close()
	for block := make([]byte, 64<<10); err == nil; {
		_, err = file.Write(block)
	}
	if !errors.Is(err, syscall.ENOSPC) {
		d.t.Fatal(err)
	}
}

// Free gives back what Fill took.
func (d Disk) Free() {
	d.t.Helper()
	if err := os.Remove(d.ballast()); err != nil {
		d.t.Fatal(err)
	}
}

func (d Disk) ballast() string { return filepath.Join(d.Dir, "ballast") }

// MakeReadOnly turns the disk into what a mounted backup is.
func (d Disk) MakeReadOnly() {
	d.t.Helper()
	if output, err := exec.Command("mount", "-o", "remount,bind,ro", d.Dir).CombinedOutput(); err != nil {
		d.t.Fatalf("%v: %s", err, output)
	}
}
