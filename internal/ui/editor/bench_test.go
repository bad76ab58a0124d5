package editor

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"werkbaum/test/plangen"
)

// BenchmarkKeystroke is the UI thread's time from a key to the painted pane,
// near the end of a plan of 110,000 lines.
func BenchmarkKeystroke(b *testing.B) {
	const lines = 110_000
	plan := plangen.Realistic(lines, 1, false)
	described := strings.Join(strings.SplitAfter(plangen.Realistic(lines/3, 1, true), "\n")[:lines], "")
	for _, test := range []struct {
		name, text, first string
		line              int
		keys              [2]string
	}{
		{"letter", plan, "<End>", lines - 100, [2]string{"x", "<BackSpace>"}},
		{"Enter and a letter", plan, "<End>", lines - 100, [2]string{"<Return>x", "<Return>y"}},
		{"Tab", plan, "<End><Return>x", lines - 100, [2]string{"<Tab>", "<Shift+Tab>"}},
		{"letter of a person", plan, "<End> @", lines - 100, [2]string{"a", "<BackSpace>"}},
		{"letter of a dependency", described, "<End> :#z", lines/3 - 100, [2]string{"z", "<BackSpace>"}},
		{"letter in a wrapped line", plan, "<End>" + strings.Repeat(" some words", 60), lines - 100, [2]string{"x", "<BackSpace>"}},
		{"letter in a line of 30 MB", strings.Repeat("Größe 漢字 ", 2_000_000), "<End>", 1, [2]string{"x", "<BackSpace>"}},
	} {
		b.Run(test.name, func(b *testing.B) {
			r := newRig(b, test.text)
			r.window.Resize(fyne.NewSize(900, 900))
			r.GoToLine(test.line)
			r.keys(test.first)
			picture(r.area)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				r.keys(test.keys[i%2])
				picture(r.area)
				if r.Completion.running {
					b.StopTimer()
					answered := <-uiQueue
					b.StartTimer()
					answered()
				}
			}
			await(func() bool { return !r.Completion.running })
		})
	}
}
