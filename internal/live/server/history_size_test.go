package server_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/live"
	"werkbaum/internal/live/server"
)

// typist changes one document line by line.
type typist struct {
	*harness
	path    string
	lines   []string
	version int
}

func (h *harness) typist(lines int) *typist {
	w := &typist{harness: h, version: 1}
	for i := range lines {
		w.lines = append(w.lines, fmt.Sprintf("  - [ ] Task %d of the plan, with a label of the usual length (S)", i))
	}
	w.path = h.create(w.text())
	return w
}

func (w *typist) text() string { return strings.Join(w.lines, "\n") }

func (w *typist) send(op live.Op, more string) {
	w.Helper()
	ops, err := json.Marshal(live.Ops{op})
	w.must(err)
	w.patch(w.path, w.version, w.text(), string(ops[1:len(ops)-1]), more).has(200)
	w.lines = slices.Replace(w.lines, op.Index, op.Index+op.Count, op.Lines...)
	w.version++
}

func (w *typist) tickNext(more string) {
	w.Helper()
	at := w.version * 37 % len(w.lines)
	w.send(live.Op{Index: at, Count: 1, Lines: []string{fmt.Sprint(w.lines[at], " v", w.version)}}, more)
}

// copies is the size of the data file in copies of the text.
func (w *typist) copies() float64 {
	info, err := os.Stat(w.file())
	w.must(err)
	return float64(info.Size()) / float64(len(w.text()))
}

func (h *harness) entries(path string) (entries []live.Entry) {
	h.Helper()
	h.must(json.Unmarshal(h.get(path+"/history").has(200).Body.Bytes(), &entries))
	return entries
}

func TestMilestonesTakeWhatChanged(t *testing.T) {
	w := start(t, server.Options{}).typist(1000)
	for range 300 {
		w.tickNext(`,"milestone":true`)
	}
	if copies := w.copies(); copies > 40 {
		t.Errorf("300 milestones take %.0f copies of the text", copies)
	}
}

func TestEveryKeptVersionReadsAsItWasWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	w := start(t, server.Options{}).typist(60)
	written := []string{1: w.text()}
	for step := range 250 {
		op := live.Op{Index: random.IntN(len(w.lines))}
		op.Count = min(random.IntN(3), len(w.lines)-op.Index-1)
		for range random.IntN(4) {
			op.Lines = append(op.Lines, []string{"", "- Tür", fmt.Sprint("- Step ", step)}[random.IntN(3)])
		}
		w.clock.Advance(time.Duration(random.IntN(33)) * time.Second)
		w.send(op, "")
		written = append(written, w.text())
	}
	w.restart()
	entries := w.entries(w.path)
	if len(entries) < 10 || len(entries) > 100 {
		t.Fatalf("%d versions are kept", len(entries))
	}
	for _, entry := range entries {
		if entry.Content != written[entry.Version] {
			t.Fatalf("version %d reads\n%s", entry.Version, entry.Content)
		}
	}
}

func TestLineEndsAreStoredAsTheyCome(t *testing.T) {
	h := start(t, server.Options{})
	text := strings.Repeat("- Task\r\n", 100)
	d := h.create(text)
	changed := strings.Replace(text, "\r\n", "\r", 1) + "no end"
	h.do("PUT", d, fmt.Sprintf(`{"title":"Plan","content":%s}`, quoted(changed))).has(200)
	if entries := h.entries(d); entries[0].Content != text || entries[1].Content != changed {
		t.Errorf("got %q", entries[1].Content)
	}
}

func TestPrunedVersionsGiveTheirRoomBack(t *testing.T) {
	w := start(t, server.Options{}).typist(1000)
	for range 120 {
		w.clock.Advance(29 * time.Second)
		block := slices.Repeat([]string{fmt.Sprint(strings.Repeat("new ", 15), w.version)}, 300)
		w.send(live.Op{Count: len(block), Lines: block}, "")
	}
	if copies := w.copies(); copies > 60 {
		t.Errorf("120 whole texts, of which 12 are kept, take %.0f copies", copies)
	}
}

func TestLinesThatAnotherClientTakesBackAreKept(t *testing.T) {
	const anna, ben = `,"clientId":"anna"`, `,"clientId":"ben"`
	w := start(t, server.Options{}).typist(3)
	w.send(live.Op{Index: 1, Lines: []string{"- Anna's ta"}}, anna)              // 2
	w.send(live.Op{Index: 4, Lines: []string{"- Ben's ta"}}, ben)                // 3
	w.send(live.Op{Index: 1, Count: 1, Lines: []string{"- Anna's task"}}, anna)  // 4
	w.send(live.Op{Index: 4, Count: 1, Lines: []string{"- Ben's task"}}, ben)    // 5
	w.send(live.Op{Index: 1, Count: 1, Lines: []string{"  - Anna's task"}}, ben) // 6
	w.history(w.path, "1 CREATED 6 UPDATED")
	w.send(live.Op{Index: 1, Count: 1}, ben)         // 7
	w.send(live.Op{Lines: []string{"- More"}}, anna) // 8
	w.do("PUT", w.path, newPlan).has(200)            // 9
	w.clock.Advance(time.Hour)
	w.do("PUT", w.path, newPlan).has(200)
	w.history(w.path, "1 CREATED 6 UPDATED 8 UPDATED 9 UPDATED 10 UPDATED")
	w.get(w.path+"/history").has(200, "Anna's task", "- More")
}

func TestTheQuota(t *testing.T) {
	h := start(t, server.Options{Quota: 200 << 10})
	large := strings.Repeat("- Task\n", 20_000)
	d := h.create(large)
	h.do("POST", documents, fmt.Sprintf(`{"title":"Plan","content":%s}`, quoted(large))).has(507, "quota")
	h.patch(d, 1, large, insertX, "").has(200)
	h.do("PUT", d, fmt.Sprintf(`{"title":"Plan","content":%s}`, quoted(strings.ToUpper(large)))).has(507)
	h.history(d, "1 CREATED 2 UPDATED")

	h.options.Quota = 1
	h.restart()
	h.get(d).has(200, `"version":2`)
	h.do("DELETE", d, "").has(204)
	if !strings.Contains(h.log.String(), "quota") {
		t.Errorf("logged %q", h.log.String())
	}
}

// BenchmarkHistory takes 300 one-line milestones of a plan of 1.9 MB, and reads each version.
func BenchmarkHistory(b *testing.B) {
	w := start(b, server.Options{}).typist(28_000)
	for range 300 {
		w.tickNext(`,"milestone":true`)
	}
	var slowest time.Duration
	for b.Loop() {
		for version := 1; version < w.version; version++ {
			began := time.Now()
			_, err := w.TextOf(w.path, version)
			w.must(err)
			slowest = max(slowest, time.Since(began))
		}
	}
	b.ReportMetric(w.copies(), "copies")
	b.ReportMetric(slowest.Seconds()*1000, "ms-slowest-read")
}
