package notation

import "unicode/utf8"

// stage is the next part of an item that may come. An item's head can be
// spread over continuation lines, so highlighting has to carry it along.
type stage uint8

const (
	stageSign stage = iota
	stageEarlyFold
	stageBox
	stageFold
	stageBody
)

// head is the front of an item: sign, status box and fold marks.
type head struct {
	sign   Sign
	status Status
	fold   Fold
	// parts holds where each of them stands, by stage; an empty span if absent.
	parts [stageBody]span
	end   int
	next  stage
}

type span struct{ start, end int }

func (s span) empty() bool { return s.start == s.end }

// readHead reads the parts from the given stage on.
func readHead(code string, at int, from stage) (h head) {
	h.next = from
	at = skipSpace(code, at)
	for part := from; part < stageBody && at < len(code); part++ {
		if size := h.readPart(part, code[at:]); size > 0 {
			h.parts[part] = span{at, at + size}
			at = skipSpace(code, at+size)
		}
		h.next = part + 1
	}
	h.end = at
	return h
}

// readPart returns the length of the part at the start of rest, or 0.
func (h *head) readPart(part stage, rest string) int {
	switch part {
	case stageSign:
		if h.sign = readSign(rest); h.sign != SignNone {
			return 1
		}
	case stageBox:
		var size int
		h.status, size = readBox(rest)
		return size
	default:
		if fold := readFold(rest); fold != FoldNone {
			if h.fold == FoldNone {
				h.fold = fold
			}
			return 1
		}
	}
	return 0
}

func readSign(rest string) Sign {
	switch {
	case rest[0] == '-':
		return SignAll
	case rest[0] == '+':
		return SignOptional
	case rest[0] == '|':
		return SignAny
	case rest[0] == '=' && spaceAt(rest, 1) > 0:
		return SignOne
	}
	return SignNone
}

func readFold(rest string) Fold {
	switch {
	case rest[0] == '>' && spaceAt(rest, 1) > 0:
		return FoldClosed
	case rest[0] == '<' && spaceAt(rest, 1) > 0:
		return FoldOpen
	}
	return FoldNone
}

var statusByCode = func() (table [256]Status) {
	for status := StatusIdea; status <= StatusDiscarded; status++ {
		table[status.Box()[1]] = status
	}
	table['X'] = StatusDone
	return table
}()

func readBox(rest string) (status Status, size int) {
	if len(rest) < len("[ ]") || rest[0] != '[' || rest[1] == ']' {
		return StatusNone, 0
	}
	_, width := utf8.DecodeRuneInString(rest[1:])
	if 1+width >= len(rest) || rest[1+width] != ']' {
		return StatusNone, 0
	}
	if spaceAt(rest, 1) > 0 {
		return StatusPlanned, width + 2
	}
	return statusByCode[rest[1]], width + 2
}
