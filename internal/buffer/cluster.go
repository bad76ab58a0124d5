package buffer

import (
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// TabColumns is the width of a tab wherever it stands. The notation counts it
// so, and thus indentation looks as it is read.
const TabColumns = 2

// maxCluster bounds the bytes of one character. Only a pile of combining marks
// is longer, and it is taken as several.
const maxCluster = 128

// FirstCluster returns the first character of text as people count characters
// (a grapheme cluster), and the columns that it takes: at least one, so that
// the caret shows where an invisible character is.
func FirstCluster(text string) (cluster string, columns int) {
	switch {
	case text == "":
		return "", 0
	case text[0] == '\t':
		return text[:1], TabColumns
	}
	first, size := utf8.DecodeRuneInString(text)
	next, _ := utf8.DecodeRuneInString(text[size:])
	if columns := plainColumns(first); columns > 0 && (size == len(text) || plainColumns(next) > 0) {
		return text[:size], columns
	}
	cluster, _, columns, _ = uniseg.FirstGraphemeClusterInString(text[:runeStart(text, min(len(text), maxCluster))], -1)
	return cluster, max(columns, 1)
}

// plainColumns is the width of the common code points that never join each
// other, and 0 for those that need Unicode's tables.
func plainColumns(r rune) int {
	switch {
	case r >= ' ' && r < 0x300, r >= 0x400 && r < 0x483:
		return 1
	case r >= 0x4E00 && r <= 0x9FFF:
		return 2
	}
	return 0
}

// Columns is the width of a text without line ends.
func Columns(text string) int {
	total := 0
	for text != "" {
		ascii := asciiPrefix(text)
		cluster, columns := FirstCluster(text[ascii:])
		total, text = total+ascii+columns, text[ascii+len(cluster):]
	}
	return total
}

// asciiPrefix counts leading bytes that are sure to be a column each.
func asciiPrefix(text string) int {
	n := 0
	for n < len(text) && text[n] >= ' ' && text[n] < utf8.RuneSelf {
		n++
	}
	return max(n-1, 0) // the last may carry a mark
}

// runeStart moves an offset back to the start of its code point.
func runeStart(text string, offset int) int {
	for back := 0; back < utf8.UTFMax-1 && offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]); back++ {
		offset--
	}
	return offset
}

// clusterStart returns the start of the character that holds the byte at offset.
func clusterStart(text string, offset int) int {
	// Reading starts where a character surely does, or far enough back. The
	// distance is a whole number of flags, which only counting tells apart.
	start := runeStart(text, offset)
	for limit := start - 2*maxCluster; start > max(limit, 0); start = runeStart(text, start-1) {
		if text[start] < utf8.RuneSelf && text[start-1] < utf8.RuneSelf && !splitsCRLF(text, start) {
			break
		}
	}
	for {
		cluster, _ := FirstCluster(text[start:])
		if cluster == "" || start+len(cluster) > offset {
			return start
		}
		start += len(cluster)
	}
}
