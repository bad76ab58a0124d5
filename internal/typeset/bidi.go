package typeset

import (
	"slices"

	"golang.org/x/text/unicode/bidi"
)

// Run is a stretch of text in one direction, in the order it was typed.
type Run struct {
	Text        string
	RightToLeft bool
}

// Runs splits a line where its direction changes, and returns the parts from
// left to right. The line's own direction is that of its first letter.
func Runs(text string) []Run {
	if !hasRightToLeft(text) {
		return []Run{{Text: text}}
	}
	runs := logicalRuns(Printable(text))
	if RightToLeft(text) {
		slices.Reverse(runs)
		return runs
	}
	return reverseEmbedded(runs)
}

// RightToLeft reports whether a line's first letter is of a right-to-left script.
func RightToLeft(text string) bool {
	if !hasRightToLeft(text) {
		return false
	}
	for _, r := range text {
		if class := classOf(r); class == bidi.L || class == bidi.R || class == bidi.AL {
			return class != bidi.L
		}
	}
	return false
}

// The invisible letters that give a line its direction.
const (
	leftToRightMark = "\u200E"
	rightToLeftMark = "\u200F"
)

// LineOf prepares one line of a wrapped text for being set by itself. If its
// first letter would give it another direction than the whole text has, it gets
// an invisible one before that, which every renderer understands.
func LineOf(line string, rightToLeft bool) string {
	switch {
	case RightToLeft(line) == rightToLeft:
		return line
	case rightToLeft:
		return rightToLeftMark + line
	}
	return leftToRightMark + line
}

func hasRightToLeft(text string) bool {
	const firstHebrew = 0x590
	for _, r := range text {
		if r < firstHebrew {
			continue
		}
		if class := classOf(r); class == bidi.R || class == bidi.AL {
			return true
		}
	}
	return false
}

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

func logicalRuns(text string) []Run {
	var paragraph bidi.Paragraph
	if _, err := paragraph.SetString(text); err != nil {
		return []Run{{Text: text}}
	}
	order, err := paragraph.Order()
	if err != nil {
		return []Run{{Text: text}}
	}
	runs := make([]Run, order.NumRuns())
	for i := range runs {
		run := order.Run(i)
		runs[i] = Run{run.String(), run.Direction() == bidi.RightToLeft}
	}
	return runs
}

// reverseEmbedded orders the runs of a left-to-right line. A number after
// right-to-left words belongs to their phrase, which package bidi knows but
// does not tell.
func reverseEmbedded(runs []Run) []Run {
	var visual []Run
	phrase := 0 // where the right-to-left phrase at the end of visual begins
	for i, run := range runs {
		if run.RightToLeft {
			visual = append(visual, run)
			continue
		}
		if digits := leadingNumber(run.Text); i > 0 && digits > 0 {
			visual = append(visual, Run{Text: run.Text[:digits]})
			run.Text = run.Text[digits:]
		}
		if run.Text != "" {
			slices.Reverse(visual[phrase:])
			visual = append(visual, run)
			phrase = len(visual)
		}
	}
	slices.Reverse(visual[phrase:])
	return visual
}

// leadingNumber is the length in bytes of the number that text begins with.
func leadingNumber(text string) (length int) {
	for i, r := range text {
		switch classOf(r) {
		case bidi.EN, bidi.AN, bidi.ET:
			length = i + len(string(r))
		case bidi.ES, bidi.CS:
		default:
			return length
		}
	}
	return length
}
