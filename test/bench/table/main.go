// Table runs the benchmarks that have a target, and prints their figures beside
// the targets as Markdown. What the benchmarks print goes to standard error.
// Arguments name the benchmarks to run, if not all are wanted.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// run is some benchmarks of one package.
type run struct {
	pkg, names string
	cases      string // a pattern for those of the sub-benchmarks that are needed
	benchtime  string
}

var runs = []run{
	{"test/bench", "KeyToFrame KeyToStored Memory Idle Limits StoredToKnown HolderGone Start Export PNG Report Set Import", "", "1x"},
	{"internal/layout", "TextToScene", "//full=true", "1s"},
	{"internal/view", "Key", "", "20x"},
	{"internal/ui/diagram", "Frame", "", "100x"},
	{"internal/plan", "SixtyChoices", "", "20x"},
	{"internal/plan", "Work", "", "1s"},
	{"internal/forecast", "Forecast", "", "1s"},
	{"internal/ui/editor", "Keystroke", "/^(letter|Enter.*|Tab|.*wrapped_line)$", "200x"},
	{"internal/change", "Change", "", "1s"},
	{"internal/lsp", "Diagnostics", "", "200x"},
	{"internal/live", "Loopback", "", "1x"},
	{"internal/tracker", "Compare200", "", "2x"},
	{"internal/live/server", "History", "", "1x"},
}

func main() {
	wanted := os.Args[1:]
	chosen, err := choose(wanted)
	if err != nil {
		log.Fatal(err)
	}
	var output bytes.Buffer
	var failures []error // one that fails must not cost the figures of the others
	for _, r := range chosen {
		pattern := "^Benchmark(" + strings.ReplaceAll(r.names, " ", "|") + ")$" + r.cases
		cmd := exec.Command("go", "test", "werkbaum/"+r.pkg, "-run", "^$", "-bench", pattern, "-benchtime", r.benchtime, "-timeout", "0")
		cmd.Stdout, cmd.Stderr = io.MultiWriter(&output, os.Stderr), os.Stderr
		if err := cmd.Run(); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", cmd, err))
		}
	}
	table := rows(parse(output.String()))
	if len(wanted) > 0 {
		table = slices.DeleteFunc(table, row.isEmpty)
	}
	fmt.Print("\n", markdown(table))
	if err := errors.Join(failures...); err != nil {
		log.Fatal(err)
	}
}

// choose narrows the runs to the wanted benchmarks, if there are any.
func choose(wanted []string) (chosen []run, _ error) {
	var known []string
	for _, r := range runs {
		names := strings.Fields(r.names)
		known = append(known, names...)
		names = slices.DeleteFunc(names, func(name string) bool { return len(wanted) > 0 && !slices.Contains(wanted, name) })
		if r.names = strings.Join(names, " "); r.names != "" {
			chosen = append(chosen, r)
		}
	}
	for _, name := range wanted {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no benchmark %s, only %s", name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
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
