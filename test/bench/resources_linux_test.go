package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"werkbaum/test/desktop"
)

// BenchmarkMemory makes 10,000 edits at several hundred a second, and samples the resident
// memory meanwhile: early is the third thousand, and late the last.
func BenchmarkMemory(b *testing.B) {
	b.Run("empty", func(b *testing.B) {
		r := newRig(b, "")
		w := r.open("empty")
		b.ReportMetric(r.typeThousand(w), "late-MB")
	})
	atEachSize(b, func(b *testing.B, nodes int) {
		text := fullPlan(nodes)
		r := newRig(b, text)
		w := r.openToType(text)
		var thousands []float64
		for range 10 {
			thousands = append(thousands, r.typeThousand(w))
		}
		w.Type("finis")
		r.Wait("the last key", func() bool { return len(r.load().Text) == len(text)+5 && strings.Contains(r.load().Text, "finis") })
		b.ReportMetric(thousands[2], "early-MB")
		b.ReportMetric(thousands[9], "late-MB")
		b.ReportMetric(megabytes(b, w, "VmHWM:"), "peak-MB")
	})
}

// typeThousand returns the median of the resident memory, in MB.
func (r *rig) typeThousand(w *desktop.Window) float64 {
	var samples []float64
	for range 100 {
		for range 10 {
			r.press(r.nextKey())
			// GLFW drops a key that the server stamps with the same millisecond as its last press.
			r.x.Sync()
			time.Sleep(1200 * time.Microsecond)
		}
		samples = append(samples, megabytes(r.b, w, "VmRSS:"))
	}
	slices.Sort(samples)
	return samples[len(samples)/2]
}

// BenchmarkIdle leaves both windows alone side by side, Werkbaum with the
// keyboard, from the moment at which its caret stops blinking.
func BenchmarkIdle(b *testing.B) {
	const blinking, span = 6 * time.Second, 10 * time.Second
	text := everydayPlan()
	r := newRig(b, text)
	empty, w := r.open("empty"), r.openToType(text)
	w.Type("x")
	time.Sleep(blinking)
	emptyBefore, before, bytesBefore := cpuTime(b, empty), cpuTime(b, w), procField(b, w, "io", "write_bytes:")
	time.Sleep(span)
	b.ReportMetric(100*float64(cpuTime(b, empty)-emptyBefore)/float64(span), "empty-percent")
	b.ReportMetric(100*float64(cpuTime(b, w)-before)/float64(span), "percent")
	b.ReportMetric(procField(b, w, "io", "write_bytes:")-bytesBefore, "bytes-written")
}

func megabytes(b *testing.B, w *desktop.Window, field string) float64 {
	return procField(b, w, "status", field) * 1024 / 1e6
}

func procField(b *testing.B, w *desktop.Window, file, field string) float64 {
	content, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", w.Process.Pid, file))
	must(b, err)
	words := strings.Fields(string(content))
	value, err := strconv.ParseFloat(words[slices.Index(words, field)+1], 64)
	must(b, err)
	return value
}

// cpuTime adds up the threads' schedstat, which counts nanoseconds where stat counts ticks.
func cpuTime(b *testing.B, w *desktop.Window) (total time.Duration) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", w.Process.Pid))
	must(b, err)
	for _, path := range threads {
		content, err := os.ReadFile(path)
		must(b, err)
		spent, err := time.ParseDuration(strings.Fields(string(content))[0] + "ns")
		must(b, err)
		total += spent
	}
	return total
}
