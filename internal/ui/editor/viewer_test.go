package editor

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"werkbaum/internal/notation"
)

func listing(c comparison) string {
	var all []string
	for i, line := range strings.Split(c.text, "\n")[:len(c.rows)] {
		all = append(all, fmt.Sprint([...]string{added: "+", removed: "-", elided: ""}[c.rows[i].kind], c.rows[i].number, " ", line))
	}
	return strings.Join(all, "|")
}

func TestCompare(t *testing.T) {
	tests := []struct{ before, after, want string }{
		{"a\r\nb", "a\nb\n", ""},
		{"", "a", "+1 a"},
		{"a\nb\nc", "a\nB\nc\nd", "1 a|-2 b|+2 B|3 c|+4 d"},
		{
			numbered(12), strings.Replace(numbered(12), "line 8\n", "", 1),
			"0 … 4 unchanged lines|5 line 5|6 line 6|7 line 7|-8 line 8|8 line 9|9 line 10|10 line 11|11 line 12",
		},
	}
	for _, test := range tests {
		if got := listing(compare(test.before, test.after)); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestManyScatteredChangesStayApart(t *testing.T) {
	before := numbered(20_000)
	count := map[rowKind]int{}
	for _, r := range compare(before, strings.ReplaceAll(before, "50\n", "50 changed\n")).rows {
		count[r.kind]++
	}
	if count[added] != 200 || count[removed] != 200 || count[elided] != 201 {
		t.Errorf("%d added, %d removed, %d elided", count[added], count[removed], count[elided])
	}
}

func TestTheViewerShowsTheLatestRequestAndOnlyCopies(t *testing.T) {
	v := NewViewer()
	window := showInWindow(t, v)
	v.ShowDiff(numbered(5000), "late")
	v.ShowDiff("a\nb", "a\nc")
	(<-uiQueue)()
	if !shows(v.area, 1, lightScheme.removed) || !shows(v.area, 2, lightScheme.added) || shows(v.area, 0, lightScheme.removed) {
		t.Errorf("the tints of %q are wrong", v.area.buffer.String())
	}

	v.ShowText("old text")
	window.Canvas().Focus(v.area)
	v.area.TypedRune('x')
	for _, key := range []string{"Ctrl+A", "Delete", "Ctrl+C"} {
		press(v.area, key)
	}
	if got := fyne.CurrentApp().Clipboard().Content(); got != "old text" {
		t.Errorf("copied %q", got)
	}
}

func TestEverySampleOfTheLegendIsNotation(t *testing.T) {
	for _, group := range legendGroups() {
		for _, entry := range group.entries {
			if tokens, _ := (notation.State{}).Tokens(nil, entry.sample); tokens[0].Kind == notation.TokenLabel {
				t.Errorf("%q (%s) is read as a label", entry.sample, entry.meaning)
			}
		}
	}
}

func TestTheLegendFlowsIntoItsWidth(t *testing.T) {
	l := NewLegend()
	wide, narrow := l.flow(900), l.flow(300)
	if wide.Width > 900 || wide.Height > legendHeight || narrow.Width > 300 {
		t.Errorf("it takes %v of 900 and %v of 300", wide, narrow)
	}
}
