package format_test

import (
	"math/rand/v2"
	"testing"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/notation"
)

// samples has a small file for each reader, as its ending and its content.
func samples(t testing.TB) [][2]string {
	files := [][2]string{
		{"org", "#+TODO: A | B\n* A x :t:\nDEADLINE: <2027-03-01>\n:D:\n:END:\n- [X] [[a][b]]\n  c\n#+BEGIN_SRC\n#+END_SRC"},
		{"md", "---\ntitle: T\n---\nA\n==\n```\nb\n```\n<!-- c -->\n> d\n| e |\n1. [f][g]\n\n[g]: h"},
		{"csv", "Title\nWBS;Phase;Task;Parent;Level;Hours;Due;Predecessors\n1.1;P;\"A\";;2;1,5;13/4/27;1FS+2\n2;;B;A"},
		{"csv", "Level 1,Level 2,\nA\n,B\n,,C"},
		{"txt", "1.\tc\n\ta)\td\n1.2 e\n(iv) f\no\tg"},
		{"txt", "1\tA\tx\n1.1\t\tB"},
	}
	for _, f := range bothWays() {
		files = append(files, [2]string{f.Name, written(t, f, "[~] #a: A *a* (S) @ann &due.2027-03-31 https://e.org\n  \" Note\n  - [x] B :#a\n  - [-] C &days.2")})
	}
	return files
}

// checkRead wants an error, or else a plan with the nodes that were counted and no warning of our making.
func checkRead(t *testing.T, ending, file string) {
	got, err := readAs(ending, file, foreign.Options{})
	if err != nil {
		return
	}
	tree := notation.Parse(got.Text)
	if len(tree.Nodes) != got.Nodes {
		t.Fatalf("%d nodes were counted in %q, from %q", got.Nodes, got.Text, file)
	}
	for _, warning := range tree.Warnings {
		if code := warning.Code; code == notation.UnknownStatus || code == notation.DescStray || code == notation.ConflictMarker || code == notation.MixedIndent {
			t.Fatalf("%v in %q, from %q", warning, got.Text, file)
		}
	}
}

func FuzzRead(f *testing.F) {
	files := samples(f)
	for i, file := range files {
		f.Add(uint8(i), file[1])
	}
	f.Fuzz(func(t *testing.T, kind uint8, file string) { checkRead(t, files[int(kind)%len(files)][0], file) })
}

func TestDamagedFilesGiveAPlanOrAnError(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, sample := range samples(t) {
		for range 300 {
			file := sample[1]
			for range 1 + r.IntN(4) {
				at := r.IntN(len(file) + 1)
				file = file[:at] + []string{"", "\n", "\t", hostileText(r, 2), "\n" + hostileText(r, 2) + "\n"}[r.IntN(5)] + file[min(len(file), at+r.IntN(8)):]
			}
			checkRead(t, sample[0], file)
		}
	}
}
