// Table runs the benchmarks that have a target, and prints their figures beside
// the targets as Markdown. What the benchmarks print goes to standard error.
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

var runs = []struct{ pkg, benchmarks, benchtime string }{
	{"test/bench", ".", "1x"},
	{"internal/layout", "TextToScene//full=true", "1s"},
	{"internal/ui/diagram", "Frame", "100x"},
	{"internal/plan", "SixtyChoices", "20x"},
	{"internal/plan", "Work", "1s"},
	{"internal/forecast", "Forecast", "1s"},
	{"internal/ui/editor", "Keystroke/^(letter|Enter.*|Tab)$", "200x"},
	{"internal/change", "Change", "1s"},
	{"internal/lsp", "Diagnostics", "200x"},
	{"internal/live", "Loopback", "1x"},
	{"internal/tracker", "Compare200", "2x"},
	{"internal/live/server", "History", "1x"},
}

func main() {
	var output bytes.Buffer
	for _, run := range runs {
		cmd := exec.Command("go", "test", "werkbaum/"+run.pkg, "-run", "^$", "-bench", run.benchmarks, "-benchtime", run.benchtime, "-timeout", "0")
		cmd.Stdout, cmd.Stderr = io.MultiWriter(&output, os.Stderr), os.Stderr
		if err := cmd.Run(); err != nil {
			log.Fatalf("%s: %v", cmd, err)
		}
	}
	fmt.Print("\n", markdown(rows(parse(output.String()))))
}

// results holds each figure under its benchmark's name and its unit, as in "Idle percent".
type results map[string]float64

// parse reads the output of go test. It also gives ns/op as ms.
func parse(output string) results {
	found := results{}
	for line := range strings.Lines(output) {
		name, isResult := strings.CutPrefix(line, "Benchmark")
		words := strings.Fields(name)
		for i := 2; isResult && i+1 < len(words); i += 2 {
			value, err := strconv.ParseFloat(words[i], 64)
			if err != nil {
				break
			}
			unit := words[i+1]
			if unit == "ns/op" {
				value, unit = value/1e6, "ms"
			}
			found[withoutCores(words[0])+" "+unit] = value
		}
	}
	return found
}

// withoutCores drops the "-8" that go test appends on a machine with several cores.
func withoutCores(name string) string {
	if stem, ok := strings.CutSuffix(strings.TrimRight(name, "0123456789"), "-"); ok {
		return stem
	}
	return name
}
