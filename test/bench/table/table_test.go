package main

import (
	"strings"
	"testing"
)

func TestFiguresAreJudgedAgainstTheirTargets(t *testing.T) {
	table := markdown(rows(parse(`pkg: werkbaum/test/bench
BenchmarkKeyToFrame/empty-2         1  9 ns/op  20.00 frame-p50-ms
BenchmarkKeyToFrame/nodes=220-2     1  9 ns/op  35.00 diagram-p50-ms
BenchmarkKeyToFrame/nodes=2200      1  9 ns/op  50.50 diagram-p50-ms
BenchmarkSixtyChoices/one-cluster-16  20  2500000 ns/op
BenchmarkSixtyChoices/clusters-16     20  1000000 ns/op
`)))
	for _, want := range []string{
		"| 35 / 50.5 / – ms, which is 15 / 30.5 / – ms more | empty window: 20 ms | 15 / 30 / 180 ms more | met / **missed** / not measured |",
		"| 2.5 ms |  | 100 ms | met |",
		"| 50 times faster | not measured |",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
}
