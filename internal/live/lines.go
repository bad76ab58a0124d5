// Package live is the protocol of shared documents and its client.
//
// A text is a list of lines and a change is a list of [Op]. [Client] speaks
// HTTP. [Machine] decides what a writer sends, merges and asks, and does no
// I/O; [Session] does the I/O for it.
package live

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode/utf16"

	"werkbaum/internal/plain"
)

// Lines splits a text. The empty text is one line, and "a\n" is two.
func Lines(text string) []string {
	return strings.Split(plain.WithLF(text), "\n")
}

// Join is the inverse of [Lines].
func Join(lines []string) string {
	return strings.Join(lines, "\n")
}

// Checksum identifies a text, whatever its line ends.
func Checksum(text string) string {
	sum := sha256.Sum256([]byte(plain.WithLF(text)))
	return "sha256:" + hex.EncodeToString(sum[:])
}

// Exceeds reports whether a text is longer than limit in UTF-16 units, in
// which the protocol states every length.
func Exceeds(text string, limit int) bool {
	return len(text) > limit && len(Truncate(text, limit)) < len(text)
}

// Truncate returns the longest start of a text that has at most limit UTF-16 units.
func Truncate(text string, limit int) string {
	for offset, r := range text {
		if limit -= utf16.RuneLen(r); limit < 0 {
			return text[:offset]
		}
	}
	return text
}
