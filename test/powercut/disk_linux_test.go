package powercut

// This file is the disk. It promises no more than POSIX does: a file's content
// lasts once the file is synced, a name once its directory is, and a rename is
// all or nothing. Until then each change may or may not have arrived, whatever
// became of the others.

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

const sector = 512

// inode is a file or a directory, whatever its names. The root is 1.
type inode int

type name struct {
	dir  inode
	base string
}

type kind int

const (
	write     kind = iota // data at offset
	resize                // to offset
	rename                // from, to, or both: so also a new name, and a removed one
	syncing               // of a file or a directory
	confirmed             // a step has returned to its caller
)

// event is one thing that the program did.
type event struct {
	kind     kind
	inode    inode
	offset   int
	data     []byte
	from, to name
	call     string // for messages
}

// recording is all events, after the first `given`, which made the files that were there before.
type recording struct {
	events []event
	given  int
	isDir  map[inode]bool
}

// lastsFrom returns for each event the first cut that cannot undo it. A cut at n comes before event n.
func (r recording) lastsFrom() []int {
	from := make([]int, len(r.events))
	nextSync := map[inode]int{}
	for i, e := range slices.Backward(r.events) {
		owner := e.inode
		switch {
		case e.kind == syncing:
			nextSync[e.inode] = i + 1
		case e.kind == rename && e.to != name{}:
			owner = e.to.dir
		case e.kind == rename:
			owner = e.from.dir
		}
		if from[i] = nextSync[owner]; i < r.given {
			from[i] = 0
		} else if from[i] == 0 {
			from[i] = math.MaxInt
		}
	}
	return from
}

// fate returns what arrives of an event that was not synced.
type fate func(event) []event

func allArrive(e event) []event { return []event{e} }
func noneArrive(event) []event  { return nil }

// byChance drops events, so that later ones overtake them, and tears writes.
func byChance(random *rand.Rand) fate {
	luck := []float64{0.3, 0.6, 0.9}[random.IntN(3)]
	return func(e event) []event {
		switch {
		case random.Float64() < luck:
			return allArrive(e)
		case e.kind != write || len(e.data) == 0 || random.IntN(3) == 0:
			return nil
		}
		return tear(e, random)
	}
}

func tear(e event, random *rand.Rand) (parts []event) {
	part := func(from, to int) event {
		return event{kind: write, inode: e.inode, offset: e.offset + from, data: e.data[from:min(to, len(e.data))]}
	}
	switch random.IntN(3) {
	case 0: // Even its first sector is cut off, in the middle of a header's fields.
		return []event{part(0, random.IntN(65))}
	case 1:
		return []event{part(0, sector*random.IntN(len(e.data)/sector+1))}
	}
	for at := 0; at < len(e.data); at += sector {
		if random.IntN(2) == 0 {
			parts = append(parts, part(at, at+sector))
		}
	}
	return append(parts, part(len(e.data), len(e.data))) // The file has grown all the same.
}

// disk is what has arrived.
type disk struct {
	names   map[name]inode
	content map[inode][]byte
}

func newDisk() disk { return disk{map[name]inode{}, map[inode][]byte{}} }

func (d disk) apply(e event) {
	content := d.content[e.inode]
	grown := func(size int) []byte { return append(content, make([]byte, max(0, size-len(content)))...) }
	switch e.kind {
	case write:
		d.content[e.inode] = grown(e.offset + len(e.data))
		copy(d.content[e.inode][e.offset:], e.data)
	case resize:
		d.content[e.inode] = grown(e.offset)[:e.offset]
	case rename:
		if d.names[e.from] == e.inode {
			delete(d.names, e.from)
		}
		if e.to != (name{}) {
			d.names[e.to] = e.inode
		}
	}
}

// state is the files by their paths. A directory's path ends in a slash.
type state map[string][]byte

// stateAt rebuilds what a cut leaves.
func (r recording) stateAt(cut int, lastsFrom []int, fate fate) state {
	d := newDisk()
	for i, e := range r.events[:cut] {
		if lastsFrom[i] <= cut {
			d.apply(e)
			continue
		}
		for _, part := range fate(e) {
			d.apply(part)
		}
	}
	files := state{}
	var list func(dir inode, path string)
	list = func(dir inode, path string) {
		for name, inode := range d.names {
			if name.dir == dir && r.isDir[inode] {
				files[path+name.base+"/"] = nil
				list(inode, path+name.base+"/")
			} else if name.dir == dir {
				files[path+name.base] = d.content[inode]
			}
		}
	}
	list(1, "")
	return files
}

func (s state) fingerprint() string {
	sum := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(s)) {
		sum.Write(fmt.Appendln(nil, path, len(s[path])))
		sum.Write(s[path])
	}
	return string(sum.Sum(nil))
}

func (s state) layOut(root string) {
	check(os.RemoveAll(root))
	check(os.Mkdir(root, 0o700))
	for _, path := range slices.Sorted(maps.Keys(s)) {
		if path[len(path)-1] == '/' {
			check(os.Mkdir(filepath.Join(root, path), 0o700))
		} else {
			check(os.WriteFile(filepath.Join(root, path), s[path], 0o600))
		}
	}
}
