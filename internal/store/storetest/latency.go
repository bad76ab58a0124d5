package storetest

import (
	"slices"
	"testing"
	"time"
)

// Latencies collects durations for a benchmark whose target is a percentile.
type Latencies []time.Duration

// Time adds how long fn takes.
func (l *Latencies) Time(fn func()) {
	start := time.Now()
	fn()
	*l = append(*l, time.Since(start))
}

// Report adds the median and the 95th percentile to the benchmark's figures.
func (l Latencies) Report(b *testing.B) {
	slices.Sort(l)
	b.ReportMetric(l[len(l)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(l[len(l)*95/100].Seconds()*1000, "p95-ms")
}
