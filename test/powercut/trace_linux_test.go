package powercut

import (
	"encoding/hex"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"werkbaum/test/expect"
)

// Copying within the kernel is refused, so that Go falls back on writes that show their data.
var straceOptions = strings.Fields(`-f -qq -z -y -xx -s 16000000 --seccomp-bpf -e signal=none
	-e trace=/^(openat|mkdirat|linkat|unlinkat|renameat2?|write|pwrite64|ftruncate|fallocate|fsync|fdatasync|copy_file_range)$
	-e inject=copy_file_range:error=EXDEV`)

// record runs a scenario in a process of its own, and returns what that did to its directory.
func record(t *testing.T, s scenario) recording {
	if output, err := exec.Command("strace", "-o", os.DevNull, "true").CombinedOutput(); err != nil {
		t.Skipf("strace cannot trace here: %v %s", err, output)
	}
	root, log := expect.Must(filepath.EvalSymlinks(t.TempDir())), filepath.Join(t.TempDir(), "trace")
	if s.prepare != nil {
		s.prepare(root)
	}
	r := &recorder{recording: recording{isDir: map[inode]bool{}}, root: root, now: newDisk(), last: 1, open: map[string]*descriptor{}}
	r.addGiven()
	cmd := exec.Command("strace", append(append([]string{"-o", log}, straceOptions...), expect.Must(os.Executable()))...)
	cmd.Env = append(os.Environ(), scenarioVariable+"="+s.name, "GORACE=atexit_sleep_ms=0")
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for line := range strings.Lines(string(expect.Must(os.ReadFile(log)))) {
		r.addCall(line)
	}
	if r.stateAt(len(r.events), r.lastsFrom(), allArrive).fingerprint() != readState(root).fingerprint() {
		t.Fatal("the recorded calls do not add up to the files that the program left")
	}
	return r.recording
}

func readState(root string) state {
	files := state{}
	check(fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case isLock(path) || path == ".":
		case entry.IsDir():
			files[path+"/"] = nil
		default:
			files[path] = expect.Must(os.ReadFile(filepath.Join(root, path)))
		}
		return err
	}))
	return files
}

// isLock leaves out the files that mean nothing after a restart, and would only multiply the states.
func isLock(path string) bool { return strings.HasSuffix(path, ".lock") }

// recorder turns strace's lines into events.
type recorder struct {
	recording
	root string
	now  disk // as the running program sees it
	last inode
	open map[string]*descriptor // by number
}

type descriptor struct {
	inode  inode
	offset int
}

func (r *recorder) add(e event) {
	r.events = append(r.events, e)
	r.now.apply(e)
}

func (r *recorder) create(at name, isDir bool, call string) inode {
	r.last++
	r.isDir[r.last] = isDir
	r.add(event{kind: rename, inode: r.last, to: at, call: call})
	return r.last
}

func (r *recorder) addGiven() {
	known := map[uint64]inode{}
	check(filepath.Walk(r.root, func(path string, info fs.FileInfo, err error) error {
		at, number := r.find(path), info.Sys().(*syscall.Stat_t).Ino
		if at == (name{}) {
			return err
		}
		if known[number] != 0 {
			r.add(event{kind: rename, inode: known[number], to: at})
		} else if known[number] = r.create(at, info.IsDir(), ""); !info.IsDir() {
			r.add(event{kind: write, inode: r.last, data: expect.Must(os.ReadFile(path))})
		}
		return err
	}))
	r.given = len(r.events)
}

// find returns the zero name for a path that is not recorded.
func (r *recorder) find(path string) name {
	inner, ours := strings.CutPrefix(path, r.root+"/")
	if !ours || isLock(path) {
		return name{}
	}
	at := name{dir: 1}
	for part := range strings.SplitSeq(inner, "/") {
		if at.base != "" {
			at.dir = r.now.names[at]
		}
		at.base = part
	}
	return at
}

// call is a line such as `12 pwrite64(3<\x2f\x61>, "\x62", 1, 0) = 1`.
type call struct {
	name, result string
	args         []string
}

func (c call) bytes(i int) []byte {
	escaped := c.args[i][strings.IndexAny(c.args[i], `<"`)+1:]
	return expect.Must(hex.DecodeString(strings.ReplaceAll(escaped[:strings.IndexAny(escaped, `>"`)], `\x`, "")))
}

func (c call) number(i int) int { return expect.Must(strconv.Atoi(c.args[i])) }

// path joins a directory and the name that follows it.
func (c call) path(i int) string {
	if path := string(c.bytes(i + 1)); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(string(c.bytes(i)), string(c.bytes(i+1)))
}

func (r *recorder) addCall(line string) {
	head, rest, _ := strings.Cut(line, "(")
	end := strings.LastIndex(rest, "= ")
	c := call{name: strings.Fields(head)[1], args: strings.Split(strings.TrimSuffix(strings.TrimSpace(rest[:end]), ")"), ", ")}
	c.result, _, _ = strings.Cut(strings.TrimSpace(rest[end+2:]), "<")
	if strings.HasSuffix(c.name, "at") || c.name == "renameat2" {
		r.addNameCall(c)
	} else {
		r.addFileCall(c)
	}
}

func (r *recorder) addNameCall(c call) {
	path := c.path(0)
	at, what := r.find(path), c.name+" "+filepath.Base(path)
	found := r.now.names[at]
	switch {
	case c.name == "openat" && path == r.root:
		r.open[c.result] = &descriptor{inode: 1}
	case at == name{}:
		delete(r.open, c.result)
	case c.name == "openat":
		if found == 0 {
			found = r.create(at, false, what)
		} else if strings.Contains(c.args[2], "O_TRUNC") {
			r.add(event{kind: resize, inode: found, call: what})
		}
		r.open[c.result] = &descriptor{inode: found}
	case c.name == "mkdirat":
		r.create(at, true, what)
	case c.name == "linkat":
		r.add(event{kind: rename, inode: found, to: r.find(c.path(2)), call: what})
	case c.name == "unlinkat":
		r.add(event{kind: rename, inode: found, from: at, call: what})
	default:
		r.add(event{kind: rename, inode: found, from: at, to: r.find(c.path(2)), call: what})
	}
}

func (r *recorder) addFileCall(c call) {
	number, _, _ := strings.Cut(c.args[0], "<")
	if number == "1" {
		r.add(event{kind: confirmed, call: "confirming " + string(c.bytes(1))})
		return
	}
	file := r.open[number]
	if file == nil || !strings.HasPrefix(c.args[0], number+`<\x2f`) { // A pipe may have the number by now.
		return
	}
	e := event{inode: file.inode, call: c.name + " " + filepath.Base(string(c.bytes(0)))}
	switch c.name {
	case "write":
		e.offset, e.data = file.offset, c.bytes(1)
		file.offset += len(e.data)
	case "pwrite64":
		e.offset, e.data = c.number(3), c.bytes(1)
	case "fallocate": // only ever to make a hole
		e.offset, e.data = c.number(2), make([]byte, c.number(3))
	case "ftruncate":
		e.kind, e.offset = resize, c.number(1)
	case "fsync", "fdatasync":
		e.kind = syncing
	default:
		panic("unknown call " + c.name)
	}
	r.add(e)
}
