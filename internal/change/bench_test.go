package change_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/change"
	"werkbaum/internal/notation"
	"werkbaum/test/plangen"
)

// edited changes, adds and removes about one node line in a hundred.
func edited(text string, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	end := notation.TreeEnd(text)
	all := strings.SplitAfter(text[:end], "\n")
	for i, line := range all[:len(all)-1] {
		switch random.IntN(400) {
		case 0:
			all[i] = strings.TrimSuffix(line, "\n") + fmt.Sprint(" &k", seed, "\n")
		case 1:
			all[i] = strings.TrimSuffix(line, "\n") + " again\n"
		case 2:
			all[i] = line[:len(line)-len(strings.TrimLeft(line, " "))] + fmt.Sprint("- New ", seed, i, "\n") + line
		case 3:
			all[i] = ""
		}
	}
	return strings.Join(all, "") + text[end:]
}

func benchmark(b *testing.B, name, base, ours, theirs string) {
	b.Run("difference/"+name, func(b *testing.B) {
		for b.Loop() {
			change.Compare(notation.Parse(base), notation.Parse(ours))
		}
	})
	b.Run("merge/"+name, func(b *testing.B) {
		for b.Loop() {
			change.Merge(base, ours, theirs).Text(change.Ours)
		}
	})
}

func BenchmarkChange(b *testing.B) {
	for _, nodes := range []int{220, 2200, 22_000} {
		base := plangen.Realistic(nodes, 1, true)
		benchmark(b, fmt.Sprint("nodes=", nodes), base, edited(base, 1), edited(base, 2))
	}
}

// BenchmarkHostileShapes should take about five times as long for the larger size.
func BenchmarkHostileShapes(b *testing.B) {
	for _, count := range []int{10_000, 50_000} {
		each := func(line func(i int) string) (all []string) {
			for i := range count {
				all = append(all, line(i)+"\n")
			}
			return all
		}
		join := func(all []string) string { return strings.Join(all, "") }
		siblings := each(func(i int) string { return fmt.Sprint("- Task ", i) })
		reversed := slices.Clone(siblings)
		slices.Reverse(reversed)
		with := func(tail string) string { return strings.ReplaceAll(join(siblings), "\n", tail+"\n") }
		equal := join(each(func(int) string { return "- Tests" }))
		deep := join(each(func(i int) string { return strings.Repeat(" ", i%1000) + "- Tests" }))
		empty := join(each(func(int) string { return "- " }))
		notes := "A\n" + join(each(func(i int) string { return fmt.Sprint("\" line ", i) }))
		for name, texts := range map[string][3]string{
			"reversed":  {join(siblings), join(reversed), edited(join(siblings), 1)},
			"renamed":   {join(siblings), with(" b"), with(" @bo")},
			"conflicts": {join(siblings), with(" (S)"), with(" (M)")},
			"removed":   {join(siblings), "", with(" (M)")},
			"equal":     {equal, edited(equal, 1), edited(equal, 2)},
			"deep":      {deep, edited(deep, 1), edited(deep, 2)},
			"empty":     {empty, edited(empty, 1), edited(empty, 2)},
			"notes":     {notes, strings.ReplaceAll(notes, "1\n", "1!\n"), strings.ReplaceAll(notes, "5\n", "5!\n")},
		} {
			benchmark(b, fmt.Sprint(name, "=", count), texts[0], texts[1], texts[2])
		}
	}
}
