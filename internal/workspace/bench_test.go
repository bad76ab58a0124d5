package workspace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/test/expect"
)

// latencies reports percentiles, which a mean would hide.
type latencies []time.Duration

func (l *latencies) since(start time.Time) { *l = append(*l, time.Since(start)) }

func (l *latencies) report(b *testing.B) {
	slices.Sort(*l)
	for name, percent := range map[string]int{"p50-ms": 50, "p95-ms": 95} {
		b.ReportMetric((*l)[len(*l)*percent/100].Seconds()*1000, name)
	}
}

// largeDesk has the document x, of 70 KB.
func largeDesk(b *testing.B) *desk {
	d := newDesk(b)
	storetest.Add(b, d.profile, "x", "Plan\n"+strings.Repeat("  - [~] A task with a longer label\n", 2000))
	return d
}

func BenchmarkEditToStored(b *testing.B) {
	a := largeDesk(b).open("x")
	var times latencies
	for b.Loop() {
		start := time.Now()
		a.write("k")
		times.since(start)
	}
	times.report(b)
}

func BenchmarkStoredToKnownElsewhere(b *testing.B) {
	d := largeDesk(b)
	a, viewer := d.open("x"), d.open("x")
	stored := make(chan time.Time, 1)
	defer failpoint.Install(func(step string) error {
		if step == "write.committed" {
			stored <- time.Now()
		}
		return nil
	})()
	var times latencies
	for b.Loop() {
		expect.NoError(b, a.press("k"))
		d.until("the viewer", func() bool { return viewer.Buffer().Snapshot().Len() == a.Buffer().Snapshot().Len() })
		times.since(<-stored)
	}
	times.report(b)
}

func BenchmarkHolderGoneToEditable(b *testing.B) {
	d := largeDesk(b)
	var times latencies
	for b.Loop() {
		holder := storetest.Start(b, "typist", d.profile.Dir())
		holder.Expect("holding")
		waiting := d.open("x")
		start := time.Now()
		holder.Kill()
		waiting.await("editable", workspace.State.Editable)
		times.since(start)
		waiting.close()
	}
	times.report(b)
}

func BenchmarkStartWithAThousandDocuments(b *testing.B) {
	d := largeDesk(b)
	for i := range 999 {
		storetest.Add(b, d.profile, fmt.Sprint("doc-", i), "Plan")
	}
	d.open("x").close()
	var times latencies
	for b.Loop() {
		start := time.Now()
		w := d.start(workspace.LastActive())
		times.since(start)
		w.close()
	}
	times.report(b)
}
