package store

import (
	"bytes"
	"hash/crc32"
	"strings"
	"unicode/utf8"
)

// isClean reports whether bytes can be a text that was stored. What bbolt
// writes over an old one always has zeros in it.
func isClean(text []byte) bool { return utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 }

// mend returns the text with that checksum, if it differs from the given one in
// one bit, or in zeroed parts that one of the other texts still has.
func mend(text []byte, want uint32, others [][]byte) (mended []byte, ok bool) {
	if checksum(text) == want {
		return text, true
	}
	if bytes.IndexByte(text, 0) >= 0 {
		for _, other := range others {
			// An edit leaves what is before it in place, and moves what is after it.
			for _, shift := range []int{0, len(other) - len(text)} {
				if filled := fillZeros(text, other, shift); checksum(filled) == want {
					return filled, true
				}
			}
		}
	}
	return flipBack(text, want)
}

func fillZeros(text, other []byte, shift int) []byte {
	filled := bytes.Clone(text)
	for i, b := range filled {
		if b == 0 && i+shift >= 0 && i+shift < len(other) {
			filled[i] = other[i+shift]
		}
	}
	return filled
}

// flipBack uses that a flipped bit changes a CRC by an amount that depends only
// on its distance from the end, and differs for each distance.
func flipBack(text []byte, want uint32) (mended []byte, ok bool) {
	difference, change := checksum(text)^want, uint32(1)
	for bit := 8*len(text) - 1; bit >= 0; bit-- {
		if change = change>>1 ^ crc32.IEEE*(change&1); change == difference {
			mended = bytes.Clone(text)
			mended[bit/8] ^= 1 << (bit % 8)
			return mended, isClean(mended)
		}
	}
	return nil, false
}

// gapMark stands for each run of bytes that is no text.
const gapMark = "\uFFFD"

// markGaps makes a text of damaged bytes, and returns the lines that have a gap, from 1.
func markGaps(data []byte) (text string, lines []int) {
	const invalid = "\xff"
	marked := strings.ToValidUTF8(strings.ReplaceAll(string(data), "\x00", invalid), "\x00")
	for i, line := range strings.Split(marked, "\n") {
		if strings.Contains(line, "\x00") {
			lines = append(lines, i+1)
		}
	}
	return strings.ReplaceAll(marked, "\x00", gapMark), lines
}
