package notation

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The notation is defined by cutting tokens out of a line one kind after the
// other: URL, size, people, keywords, id, dependencies, focus. No token holds
// white space and no cut removes any, so the scanner gets the same result in
// one pass, a word at a time. Only "the first URL" and "the last size" need a
// look at the whole line beforehand.

const (
	lowerCase = 'a' - 'A' // the bit that makes an ASCII letter lower case
	nowhere   = -1
)

// progress is how far the reading of an item has come.
type progress struct {
	stage   stage
	seenURL bool
	seenID  bool
}

// scanner turns an item into tokens, in text order.
type scanner struct {
	progress
	tokens []Token

	code   string
	urlAt  int
	sizeAt int

	// The word in hand.
	word        string // code, up to the end of the word or the URL cut from it
	peopleLimit int    // where a further URL starts, which holds no people
	hasTail     bool   // label text follows the URL
}

// item appends the tokens of code[at:], which has no comment and no backslash.
func (s *scanner) item(code string, at int, from progress) head {
	h := readHead(code, at, from.stage)
	s.code, s.progress = code, from
	s.stage = h.next
	for part, kind := range [...]TokenKind{TokenSign, TokenFold, TokenBox, TokenFold} {
		s.emit(kind, h.parts[part].start, h.parts[part].end)
		if kind == TokenBox && !h.parts[part].empty() {
			s.tokens[len(s.tokens)-1].Status = h.status
		}
	}
	s.body(h.end)
	return h
}

func (s *scanner) body(at int) {
	s.urlAt = nowhere
	if !s.seenURL {
		s.urlAt = findURL(s.code, at)
		s.seenURL = s.urlAt != nowhere
	}
	s.sizeAt = s.findSize(at)
	for at < len(s.code) {
		end, hasAt := wordEnd(s.code, at)
		switch {
		case at <= s.urlAt && s.urlAt < end:
			s.wordWithURL(at, end)
		case hasAt || classes[s.code[at]]&classSigil != 0:
			s.plainWord(at, end, false)
		default:
			s.label(at, end)
		}
		at = skipSpace(s.code, end)
	}
}

func (s *scanner) emit(kind TokenKind, start, end int) {
	if start >= end {
		return
	}
	if len(s.tokens) == cap(s.tokens) {
		// Left to itself, append copies the tokens of a huge line five times over.
		s.tokens = slices.Grow(s.tokens, len(s.tokens))
	}
	s.tokens = append(s.tokens, Token{Kind: kind, Start: start, End: end})
}

// label emits label text. Words one plain space apart make one token, so that
// most labels are a substring of the text.
func (s *scanner) label(start, end int) {
	if n := len(s.tokens); n > 0 && start < end {
		last := &s.tokens[n-1]
		if last.Kind == TokenLabel && (last.End == start || last.End == start-1 && s.code[last.End] == ' ') {
			last.End = end
			return
		}
	}
	s.emit(TokenLabel, start, end)
}

// findSize finds the last size in the body that starts at from.
func (s *scanner) findSize(from int) int {
	for at := len(s.code); ; {
		found := strings.LastIndexByte(s.code[from:at], '(')
		if found < 0 {
			return nowhere
		}
		at = from + found
		size := readSize(s.code[at:])
		if size == SizeNone || !endsFree(s.code[from:at]) {
			continue
		}
		end := at + len(size.String()) + len("()")
		if next, _ := utf8.DecodeRuneInString(s.code[end:]); end == s.urlAt || !isLetterOrDigit(next) {
			return at
		}
	}
}

// readSize reads the size in the parentheses that rest starts with.
func readSize(rest string) Size {
	extras := 0
	for 1+extras < len(rest) && extras < 2 && rest[1+extras]|lowerCase == 'x' {
		extras++
	}
	if len(rest) < extras+3 || rest[extras+2] != ')' {
		return SizeNone
	}
	switch rest[extras+1] | lowerCase {
	case 's':
		return [...]Size{SizeS, SizeXS, SizeNone}[extras]
	case 'm':
		return [...]Size{SizeM, SizeNone, SizeNone}[extras]
	case 'l':
		return [...]Size{SizeL, SizeXL, SizeXXL}[extras]
	}
	return SizeNone
}

// plainWord scans a word, or what stands before the URL in one.
func (s *scanner) plainWord(at, end int, hasTail bool) {
	s.word, s.hasTail, s.peopleLimit = s.code[:end], hasTail, end
	if s.seenURL {
		if further := findURL(s.word, at); further != nowhere {
			s.peopleLimit = further
		}
	}
	if at == s.sizeAt {
		end := at + strings.IndexByte(s.word[at:], ')') + 1
		s.emit(TokenSize, at, end)
		at = end
	}
	// Each cut at the front of a word leaves the next token free.
	at = s.people(at)
	if at < end && classes[s.word[at]]&classSigil != 0 {
		at = s.focus(s.dependencies(s.id(s.named(TokenKeyword, '&', at))))
	}
	for at < end {
		next := end
		if found := strings.IndexByte(s.word[at+1:], '@'); found >= 0 {
			next = at + 1 + found
		}
		s.label(at, next)
		at = s.people(next)
	}
}

// The methods below each take a token if it stands at the given place, and
// return the place after it and after any people that follow. People are cut
// before these tokens are read, so they may stand in the middle of one.

func (s *scanner) people(at int) int {
	for at < s.peopleLimit && s.word[at] == '@' {
		end := nameEnd(s.word, at+1)
		dots := at + len(strings.TrimRight(s.word[at:end], "."))
		if before, _ := utf8.DecodeLastRuneInString(s.word[:at]); dots == at+1 || isLetterOrDigit(before) {
			break
		}
		s.emit(TokenPerson, at, dots)
		s.emit(TokenPunctuation, dots, end)
		at = end
	}
	return at
}

func (s *scanner) named(kind TokenKind, sigil byte, at int) int {
	if !s.has(sigil, at) {
		return at
	}
	end := nameEnd(s.word, at+1)
	dots := at + len(strings.TrimRight(s.word[at:end], "."))
	if dots == at+1 {
		return at
	}
	s.emit(kind, at, dots)
	s.emit(TokenPunctuation, dots, end)
	return s.people(end)
}

func (s *scanner) id(at int) int {
	if s.seenID {
		return at
	}
	end := s.named(TokenID, '#', at)
	if end == at {
		return at
	}
	s.seenID = true
	return s.closing(TokenPunctuation, ":", end)
}

func (s *scanner) dependencies(at int) int {
	for joiner := byte(':'); s.has(joiner, at); joiner = ',' {
		before := len(s.tokens)
		s.emit(TokenPunctuation, at, at+1)
		hash := s.people(at + 1)
		end := s.named(TokenDependency, '#', hash)
		if end == hash {
			s.tokens = s.tokens[:before]
			break
		}
		at = end
	}
	return at
}

func (s *scanner) focus(at int) int {
	return s.closing(TokenFocus, focusMark, at)
}

// closing takes a mark that counts only at the end of its word.
func (s *scanner) closing(kind TokenKind, mark string, at int) int {
	before, end, matched := len(s.tokens), at, 0
	for ; matched < len(mark) && s.has(mark[matched], end); matched++ {
		if n := len(s.tokens); n > before && s.tokens[n-1].Kind == kind {
			s.tokens[n-1].End++
		} else {
			s.emit(kind, end, end+1)
		}
		end = s.people(end + 1)
	}
	if matched < len(mark) || end < len(s.word) || s.hasTail {
		s.tokens = s.tokens[:before]
		return at
	}
	return end
}

func (s *scanner) has(b byte, at int) bool {
	return at < len(s.word) && s.word[at] == b
}
