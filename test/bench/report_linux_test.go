package bench

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"werkbaum/test/plangen"
)

// BenchmarkReport times whole processes that write a PDF with a burn-up over 200 commits, each of its own day.
func BenchmarkReport(b *testing.B) {
	const commits = 200
	dir, text := b.TempDir(), plangen.Realistic(233, 1, true)
	in := func(input, command string, args ...string) []byte {
		cmd := exec.Command(command, args...)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
		output, err := cmd.CombinedOutput()
		if err != nil {
			b.Fatalf("%s: %v\n%s", cmd, err, output)
		}
		return output
	}
	var log strings.Builder
	for i := range commits {
		version := fmt.Sprintf("%s\n%%%% %d\n", strings.Replace(text, "[ ]", "[x]", i/8), i)
		fmt.Fprintf(&log, "commit refs/heads/main\ncommitter a <a@example.org> %d +0000\ndata 0\nM 644 inline plan.txt\ndata %d\n%s\n",
			time.Now().AddDate(0, 0, i-commits).Unix(), len(version), version)
	}
	in("", "git", "init", "-q", "-b", "main")
	in(log.String(), "git", "fast-import", "--quiet")
	in("", "git", "reset", "-q", "--hard")
	werkbaum := program(b, "werkbaum")
	if !bytes.Contains(in("", werkbaum, "--lang", "en", "report", "plan.txt"), []byte("Work over time")) {
		b.Fatal("the report has no burn-up")
	}
	var times []time.Duration
	for range 7 {
		started := time.Now()
		in("", werkbaum, "report", "plan.txt", "-o", "report.pdf")
		times = append(times, time.Since(started))
	}
	report(b, "report", times)
}
