package notation

import (
	"reflect"
	"strings"
	"testing"
)

func TestAKeyInALabelOrADescriptionNeedsNoParse(t *testing.T) {
	const plan = "Roof\n  - #a: Tiles\n    \" Red ones\n  - Beam :#b\n---\n#a\n  Order early.\n\n  Ask Bo.\n#c\n"
	for _, word := range []string{"Tiles", "Red", "early", "Bo"} {
		edited := strings.Replace(plan, word, word+"é", 1)
		if got, want := Parse(plan).Relabel(edited), Parse(edited); !reflect.DeepEqual(got, want) {
			t.Errorf("after %q:\n%+v\nwant\n%+v", word, got, want)
		}
	}
}

func FuzzRelabel(f *testing.F) {
	const plan = "\ufeffRoof\r\n\t- [x] #a: Tiles (S) &days.2 @bo :#b\n  \" Old\n  | #b \\\n    Moss %% no\n  - [o] Beam :#c\n---\n#d\n  Text\n#a\n  Red\n\n  Red\n  \" Flat %% no\n"
	for at := byte(0); int(at) < len(plan); at += 3 {
		for _, typed := range []string{"", "x", ",5", "\t", "\r", " \\", "%%!", "\u0301"} {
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
