package main

import (
	"strings"
	"testing"
)

func TestFiguresAreJudgedAgainstTheirTargets(t *testing.T) {
	table := markdown(rows(parse(`pkg: werkbaum/test/bench
BenchmarkKeyToFrame/empty-2         1  9 ns/op  20.00 frame-p50-ms
BenchmarkKeyToFrame/diagram/nodes=220-2  1  9 ns/op  32.00 picture-p50-ms
BenchmarkKeyToFrame/diagram/nodes=2200   1  9 ns/op  32.50 picture-p50-ms
BenchmarkSixtyChoices/one-cluster-16  20  2500000 ns/op
BenchmarkSixtyChoices/clusters-16     20  1000000 ns/op
`)))
	for _, want := range []string{
		"| 32 / 32.5 / – ms, which is 12 / 12.5 / – ms more | empty window: 20 ms | 12 / 12 / 30 ms more | met / **missed** / not measured |",
		"| 2.5 ms |  | 100 ms | met |",
		"| 50 times faster | not measured |",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
}

func TestAPartCanBeChosen(t *testing.T) {
	chosen, err := choose([]string{"Work", "Start", "Memory"})
	if err != nil || len(chosen) != 2 || chosen[0].names != "Memory Start" || chosen[1].names != "Work" {
		t.Errorf("got %v, %v", chosen, err)
	}
	if _, err := choose([]string{"Memmory"}); err == nil || !strings.Contains(err.Error(), "Memory") {
		t.Errorf("a misspelt name gives %v", err)
	}
}
