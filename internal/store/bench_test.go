package store_test

import (
	"fmt"
	"strings"
	"testing"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

var plan70KB = strings.Repeat("  - [ ] a node of a real plan (S) @someone\n", 1630)

func BenchmarkWrite(b *testing.B) {
	p := newProfile(b)
	w := open(b, p, storetest.Add(b, p, "plan", plan70KB).ID)
	for range 50 {
		expect.Must(p.AddVersion("plan", plan70KB, store.OnDemand))
	}
	var latencies storetest.Latencies
	for i := 0; b.Loop(); i++ {
		text := fmt.Sprint(plan70KB, i)
		latencies.Time(func() { w.types(text) })
	}
	latencies.Report(b)
}

func BenchmarkStartWith1000Documents(b *testing.B) {
	p := newProfile(b)
	for i := range 1000 {
		storetest.Add(b, p, fmt.Sprint("doc-", i), plan70KB)
	}
	b.Run("own document", func(b *testing.B) {
		for b.Loop() {
			load(b, expect.Must(store.Open(p.Dir(), store.Options{Shipped: originals})), "doc-500")
		}
	})
	b.Run("list", func(b *testing.B) {
		for b.Loop() {
			expect.Must(p.List())
		}
	})
}
