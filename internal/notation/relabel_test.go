package notation

import (
	"reflect"
	"testing"
)

func FuzzRelabel(f *testing.F) {
	const plan = "\ufeffRoof\r\n\t- [x] #a: Tiles (S) &days.2 @bo :#b\n  | #b \\\n    Moss %% no\n  - [o] Beam :#c\n---\n#d\n  Text"
	for at := byte(0); int(at) < len(plan); at += 3 {
		for _, typed := range []string{"", "x", ",5", "\t", "\r", " \\"} {
			f.Add(plan, at, at%2, typed)
		}
	}
	f.Fuzz(func(t *testing.T, text string, at, cut byte, typed string) {
		edited := text[:min(int(at), len(text))] + typed + text[min(int(at)+int(cut), len(text)):]
		if got, want := Parse(text).Relabel(edited), Parse(edited); got != nil && !reflect.DeepEqual(got, want) {
			t.Errorf("from %q to %q:\n%+v\nwant\n%+v", text, edited, got, want)
		}
	})
}
