package change_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/change"
)

// scribbler writes what a plan looks like in the middle of typing. Each word
// that it writes is like no other.
type scribbler struct {
	*rand.Rand
	// attached allows lines that belong to the line above. Two sides can give such
	// a line to two nodes, which then both have it.
	attached bool
}

var scribbledWord = regexp.MustCompile(`[a-z]{12}`)

func (s scribbler) line() string {
	forms := []string{"- W", "- W", "- [x] W (S)", "W", "-", "- ", "- [ ] ", "- [", "", " ", "%% W", "- W @", "#W", "- W :#"}
	if s.attached {
		forms = append(forms, `" W`, `"`, `- W \`, "---")
	}
	form := forms[s.IntN(len(forms))]
	return strings.Repeat(" ", s.IntN(5)) + strings.Replace(form, "W", (&draft{Rand: s.Rand}).word(), 1)
}

func (s scribbler) edit(lines []string) []string {
	lines = slices.Clone(lines)
	for range 1 + s.IntN(3) {
		at := s.IntN(len(lines))
		switch line := lines[at]; s.IntN(5) {
		case 0:
			lines[at] = "  " + line
		case 1:
			lines[at] = strings.TrimRight(line, `\`) + " " + (&draft{Rand: s.Rand}).word()
		case 2:
			lines = slices.Insert(slices.Delete(lines, at, at+1), s.IntN(len(lines)), line)
		default:
			lines = slices.Insert(lines, at, s.line())
		}
	}
	return lines
}

func TestNoWordIsLostOrDoubledInHalfTypedPlans(t *testing.T) {
	for seed := range *seeds {
		s := scribbler{rand.New(rand.NewPCG(seed, 2)), seed%2 == 0}
		was := make([]string, 1+s.IntN(10))
		for i := range was {
			was[i] = s.line()
		}
		base := strings.Join(was, "\n") + "\n"
		if got := change.Merge(base, "%% top\n"+base, base+"\n%% end\n").Text(change.Ours); got != "%% top\n"+base+"\n%% end\n" {
			t.Fatalf("seed %d: untouched lines of %q became %q", seed, base, got)
		}
		sides := [2]string{strings.Join(s.edit(was), "\n") + "\n", strings.Join(s.edit(was), "\n") + "\n"}
		merged := change.MergeTyping(base, sides[0], sides[1])
		for side, text := range sides {
			got := merged.Text(change.Side(side))
			for _, word := range scribbledWord.FindAllString(text, -1) {
				isNew := !strings.Contains(base, word)
				if count := strings.Count(got, word); count == 0 && (isNew || len(merged.Conflicts) == 0) || count > 1 && !s.attached {
					t.Errorf("seed %d: %s is there %d times\nbase %q\nours %q\nthrs %q\ngot  %q", seed, word, count, base, sides[0], sides[1], got)
					break
				}
			}
		}
	}
}
