package bench

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"werkbaum/internal/format"
	"werkbaum/internal/notation"
	"werkbaum/test/plangen"
)

// BenchmarkImport times whole processes that turn a file of 22,000 nodes into a plan.
func BenchmarkImport(b *testing.B) {
	text := plangen.Realistic(22_000, 1, true)
	for _, f := range format.Readable() {
		b.Run(f.Name, func(b *testing.B) {
			dir, name := b.TempDir(), "in"+f.Ending()
			// The kernel counts a parent's memory for its child too, so another process writes the file.
			werkbaum := func(input string, args ...string) *os.ProcessState {
				cmd := exec.Command(program(b, "werkbaum"), args...)
				cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
				if output, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%s: %v\n%s", cmd, err, output)
				}
				return cmd.ProcessState
			}
			if f.Name == "org" {
				must(b, os.WriteFile(filepath.Join(dir, name), asOrg(text), 0o600))
			} else {
				werkbaum(text, "export", "-", "-o", name)
			}
			var times []time.Duration
			var peak int64
			for range 3 {
				started := time.Now()
				state := werkbaum("", "export", name, "-o", "out.werkbaum")
				times, peak = append(times, time.Since(started)), max(peak, state.SysUsage().(*syscall.Rusage).Maxrss)
			}
			plan, err := os.ReadFile(filepath.Join(dir, "out.werkbaum"))
			must(b, err)
			if nodes := len(notation.Parse(string(plan)).Nodes); nodes < 22_000 {
				b.Fatalf("only %d nodes came in", nodes)
			}
			report(b, "import", times)
			b.ReportMetric(float64(peak)/1024, "peak-MB")
		})
	}
}

func asOrg(text string) []byte {
	var file bytes.Buffer
	for _, node := range notation.Parse(text).Nodes {
		file.WriteString(strings.Repeat("*", node.Depth+1) + " TODO " + node.Label + " :tag:\n" + node.Description + "\n")
	}
	return file.Bytes()
}
