package bench

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"werkbaum/test/plangen"
)

// BenchmarkExport times whole processes that turn the same tree into an SVG file.
func BenchmarkExport(b *testing.B) {
	b.Run("werkbaum", func(b *testing.B) {
		atEachSize(b, func(b *testing.B, nodes int) {
			timeExports(b, 21, plangen.Realistic(nodes, 1, false), program(b, "werkbaum"), "export", "plan.txt", "--discarded", "-o", "plan.svg")
		})
	})
	b.Run("plantuml", func(b *testing.B) {
		if _, err := exec.LookPath("plantuml"); err != nil {
			b.Skip(err)
		}
		atEachSize(b, func(b *testing.B, nodes int) {
			runs := 3
			if nodes > 1000 {
				runs = 1 // it takes up to a minute
			}
			timeExports(b, runs, plangen.PlantUML(nodes, 1), "plantuml", "-tsvg", "plan.txt")
		})
	})
}

// BenchmarkPNG takes the CPU time of a whole process that draws a large plan with descriptions.
func BenchmarkPNG(b *testing.B) {
	dir := b.TempDir()
	must(b, os.WriteFile(filepath.Join(dir, "plan.txt"), []byte(plangen.Realistic(2200, 1, true)), 0o600))
	var times []time.Duration
	for range 7 {
		cmd := exec.Command(program(b, "werkbaum"), "export", "plan.txt", "-o", "plan.png")
		cmd.Dir = dir
		must(b, cmd.Run())
		times = append(times, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	}
	report(b, "cpu", times)
}

func timeExports(b *testing.B, runs int, text, command string, args ...string) {
	dir := b.TempDir()
	must(b, os.WriteFile(filepath.Join(dir, "plan.txt"), []byte(text), 0o600))
	var times []time.Duration
	for range runs {
		cmd := exec.Command(command, args...)
		cmd.Dir = dir
		started := time.Now()
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v\n%s", cmd, err, output)
		}
		times = append(times, time.Since(started))
	}
	picture, err := os.ReadFile(filepath.Join(dir, "plan.svg"))
	must(b, err)
	if !bytes.Contains(picture, []byte("hospital")) {
		b.Fatalf("%s did not draw the plan", command)
	}
	report(b, "export", times)
}
