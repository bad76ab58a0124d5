package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The classes of a byte. Plans are mostly ASCII, so every loop asks this table
// first and decodes a rune only when it has to.
const (
	classSpace     = 1 << iota // ASCII white space
	classInName                // ASCII that may stand in a name
	classSigil                 // starts a token at the front of a word
	classAt                    // "@", which starts one anywhere
	classWideSpace             // may start a white space beyond ASCII
)

var classes = func() (table [256]uint8) {
	for class, members := range map[uint8]string{
		classSpace:     " \t\n\v\f\r",
		classInName:    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-",
		classSigil:     "(&#:!",
		classAt:        "@",
		classWideSpace: "\xc2\xe1\xe2\xe3",
	} {
		for i := range len(members) {
			table[members[i]] |= class
		}
	}
	return table
}()

// spaceAt is the length in bytes of the white space character at i, or 0.
func spaceAt(s string, i int) int {
	if i >= len(s) || classes[s[i]]&(classSpace|classWideSpace) == 0 {
		return 0
	}
	if r, size := utf8.DecodeRuneInString(s[i:]); unicode.IsSpace(r) {
		return size
	}
	return 0
}

func skipSpace(s string, i int) int {
	for {
		for i < len(s) && s[i] == ' ' {
			i++
		}
		if i >= len(s) || classes[s[i]]&(classSpace|classWideSpace) == 0 {
			return i
		}
		size := spaceAt(s, i)
		if size == 0 {
			return i
		}
		i += size
	}
}

func trimSpaceRight(s string) string {
	if last := len(s) - 1; last < 0 || s[last] > ' ' && s[last] < utf8.RuneSelf {
		return s
	}
	return strings.TrimRightFunc(s, unicode.IsSpace)
}

// endsFree reports whether what follows s stands at the start or after white space.
func endsFree(s string) bool {
	r, size := utf8.DecodeLastRuneInString(s)
	return size == 0 || unicode.IsSpace(r)
}

// wordEnd finds the next white space, and tells whether an "@" comes before it.
func wordEnd(s string, i int) (end int, hasAt bool) {
	for ; i < len(s); i++ {
		switch class := classes[s[i]]; {
		case class&(classSpace|classAt|classWideSpace) == 0:
		case class&classAt != 0:
			hasAt = true
		case class&classSpace != 0 || spaceAt(s, i) > 0:
			return i, hasAt
		}
	}
	return i, hasAt
}

func isLetterOrDigit(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

// nameEnd finds the end of the name that starts at i; i itself if none does.
func nameEnd(s string, i int) int {
	for i < len(s) {
		if classes[s[i]]&classInName != 0 {
			i++
			continue
		}
		if s[i] < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if !isLetterOrDigit(r) {
			break
		}
		i += size
	}
	return i
}

// IsName reports whether s can follow "#", "@" or "&": letters and digits of
// any script, ".", "_" and "-", but no full stop at the end.
func IsName(s string) bool {
	return s != "" && nameEnd(s, 0) == len(s) && s[len(s)-1] != '.'
}

// Normal is s in the form in which names are compared, NFC.
func Normal(s string) string {
	// Nothing below U+0300, whose first byte this is, composes or decomposes.
	const firstCombining = 0xcc
	for i := 0; i < len(s); i++ {
		for len(s)-i > 8 && (s[i]|s[i+1]|s[i+2]|s[i+3]|s[i+4]|s[i+5]|s[i+6]|s[i+7]) < utf8.RuneSelf {
			i += 8
		}
		if s[i] >= firstCombining {
			return norm.NFC.String(s)
		}
	}
	return s
}

// IndentWidth measures white space as the notation does: a tab is 2, all else 1.
func IndentWidth(indentation string) int {
	width := 0
	for _, r := range indentation {
		width++
		if r == '\t' {
			width++
		}
	}
	return width
}
