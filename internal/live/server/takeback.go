package server

import (
	"hash/crc32"
	"slices"
	"strings"

	"werkbaum/internal/live"
)

// maxFreshLines bounds the head. A patch that brings more is a milestone itself.
const maxFreshLines = 2000

// freshLines holds, by client, the hashes of the lines that no milestone has yet.
// When another client removes one, the version that still has it must be kept:
// the web editor's "Keep Mine" takes back all that it has not seen.
type freshLines map[string][]uint32

// lineBalance tells by hash how many more of a line there are after a patch.
// A line that only moves or is indented comes to nothing.
type lineBalance map[uint32]int

func balanceOf(text string, ops live.Ops) lineBalance {
	balance, lines := lineBalance{}, live.Lines(text)
	count := func(lines []string, sign int) {
		for _, line := range lines {
			if line = strings.TrimSpace(line); line != "" {
				balance[crc32.ChecksumIEEE([]byte(line))] += sign
			}
		}
	}
	for _, op := range ops {
		count(lines[op.Index:][:op.Count], -1)
		count(op.Lines, +1)
	}
	return balance
}

func (b lineBalance) removes(line uint32) bool { return b[line] < 0 }

// takenBack reports whether a client's patch removes another client's fresh lines.
func (f freshLines) takenBack(client string, balance lineBalance) bool {
	for author, lines := range f {
		if author != client && slices.ContainsFunc(lines, balance.removes) {
			return true
		}
	}
	return false
}

// after returns the fresh lines once a client's patch is made.
func (f freshLines) after(client string, balance lineBalance) freshLines {
	if f == nil {
		f = freshLines{}
	}
	own := slices.DeleteFunc(f[client], balance.removes)
	for line, more := range balance {
		if more > 0 {
			own = append(own, line)
		}
	}
	if f[client] = own; len(own) == 0 {
		delete(f, client)
	}
	return f
}

func (f freshLines) count() (lines int) {
	for _, own := range f {
		lines += len(own)
	}
	return lines
}
