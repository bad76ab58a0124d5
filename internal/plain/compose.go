package plain

import (
	"math"
	"strings"
)

// Compose joins two lists of edits, of which the second refers to the text
// after the first, into one that refers to the text before both.
func Compose(first, second []Edit) []Edit {
	if len(first) == 0 {
		return second
	}
	c := composer{first: first}
	done := 0
	for _, edit := range second {
		c.pass(edit.Start-done, true)
		c.pass(edit.End-edit.Start, false)
		c.text.WriteString(edit.Text)
		done = edit.End
	}
	c.pass(math.MaxInt/2, true)
	return c.edits
}

// composer walks through the text in the middle, which consists of original
// text and of the texts of the first edits.
type composer struct {
	first    []Edit // those not yet passed
	original int    // how far the walk has come in the original text
	inserted int    // how much of first[0].Text it has passed

	edits []Edit
	start int             // of the edit being built
	text  strings.Builder // of that edit
}

// pass walks over some bytes, which the second edits keep or drop.
func (c *composer) pass(bytes int, keep bool) {
	for bytes > 0 {
		if len(c.first) > 0 && c.original >= c.first[0].Start {
			rest := c.first[0].Text[c.inserted:]
			count := min(bytes, len(rest))
			if keep {
				c.text.WriteString(rest[:count])
			}
			bytes, c.inserted, c.original = bytes-count, c.inserted+count, c.first[0].End
			if count == len(rest) {
				c.first, c.inserted = c.first[1:], 0
			}
			continue
		}
		count := bytes
		if len(c.first) > 0 {
			count = min(count, c.first[0].Start-c.original)
		}
		if keep {
			if c.start < c.original || c.text.Len() > 0 {
				c.edits = append(c.edits, Edit{c.start, c.original, c.text.String()})
				c.text.Reset()
			}
			c.start = c.original + count
		}
		bytes, c.original = bytes-count, c.original+count
	}
}
