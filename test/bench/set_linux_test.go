package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"werkbaum/test/plangen"
)

// BenchmarkSet times whole processes that each change a status in a file, durably.
func BenchmarkSet(b *testing.B) {
	path := filepath.Join(b.TempDir(), "plan.werkbaum")
	must(b, os.WriteFile(path, []byte(plangen.Realistic(233, 1, true)), 0o600))
	var times []time.Duration
	for run := range 41 {
		cmd := exec.Command(program(b, "werkbaum"), "set", path, "line:100", "--status", []string{"skeleton", "high-risk"}[run%2])
		started := time.Now()
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v\n%s", cmd, err, output)
		}
		times = append(times, time.Since(started))
	}
	report(b, "set", times)
}
