package notation

import (
	"strings"
	"unicode/utf8"
)

// urlTrailers end a sentence rather than an address.
const urlTrailers = ".,;)"

// isLinkStop reports whether a character is punctuation of a script that puts
// no space after it, and so ends a link in the middle of a word.
func isLinkStop(r rune) bool {
	return r >= utf8.RuneSelf && strings.ContainsRune(sentenceStops+"（）「」『』【】《》〈〉〔〕［］“”", r)
}

const sentenceStops = "。，、；：！？．｡､…،؛؟।"

// findURL finds the start of the first URL in code[from:].
func findURL(code string, from int) int {
	for at := from; ; {
		found := strings.Index(code[at:], "://")
		if found < 0 {
			return nowhere
		}
		colon := at + found
		at = colon + len("://")
		if size := schemeBefore(code[from:colon]); size > 0 && hasAddress(code[at:]) {
			return colon - size
		}
	}
}

// schemeBefore is the length of the "http" or "https" that s ends with, or 0.
func schemeBefore(s string) int {
	for _, scheme := range [...]string{"http", "https"} {
		if len(s) >= len(scheme) && strings.EqualFold(s[len(s)-len(scheme):], scheme) {
			return len(scheme)
		}
	}
	return 0
}

func hasAddress(rest string) bool {
	rest = strings.TrimLeft(rest, urlTrailers)
	first, _ := utf8.DecodeRuneInString(rest)
	return rest != "" && spaceAt(rest, 0) == 0 && !isLinkStop(first)
}

// urlLength tells how much of a word that starts with a URL is the URL: a
// closing parenthesis at its end belongs to it only if it opened one.
func urlLength(word string) int {
	length, open := 0, 0
	for i := range len(word) {
		switch b := word[i]; {
		case b == '(':
			open++
		case b == ')' && open > 0:
			open--
		case strings.IndexByte(urlTrailers, b) >= 0:
			continue
		}
		length = i + 1
	}
	return length
}

// wordWithURL scans the word that holds the line's first URL.
func (s *scanner) wordWithURL(at, wordEnd int) {
	end := wordEnd
	if stop := strings.IndexFunc(s.code[s.urlAt:end], isLinkStop); stop >= 0 {
		end = s.urlAt + stop
	}
	hasRest := strings.TrimLeft(s.code[end:wordEnd], sentenceStops) != ""
	urlEnd := s.urlAt + urlLength(s.code[s.urlAt:end])
	closers := strings.Count(s.code[urlEnd:end], ")")
	pairs := 0
	for pairs < closers && s.urlAt-pairs > at && s.code[s.urlAt-pairs-1] == '(' {
		pairs++
	}
	s.plainWord(at, s.urlAt-pairs, closers > pairs || hasRest)
	s.emit(TokenPunctuation, s.urlAt-pairs, s.urlAt)
	s.emit(TokenURL, s.urlAt, urlEnd)
	for i := urlEnd; i < end; i++ {
		switch {
		case s.code[i] != ')':
			s.emit(TokenPunctuation, i, i+1)
		case pairs > 0:
			pairs--
			s.emit(TokenPunctuation, i, i+1)
		default:
			s.label(i, i+1)
		}
	}
	if hasRest {
		s.plainWord(end, wordEnd, false)
	} else {
		s.emit(TokenPunctuation, end, wordEnd)
	}
}
