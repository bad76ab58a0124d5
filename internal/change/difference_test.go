package change_test

import (
	"fmt"
	"strings"
	"testing"

	"werkbaum/internal/change"
	"werkbaum/internal/notation"
)

func TestCompare(t *testing.T) {
	tests := []struct{ before, after, want string }{
		{"P/  - > A @a @b/    - a/", "P\r/\t-  A @b @a %% c\r/\r/\t\ta", ""},
		{"A/  a/    deep/B/", "A/B/  a/    deep/", "moved a 2>3 A>B"},
		{"A/B/C/D/", "B/C/D/A/", "reordered A 1>4 1>4"},
		{"A/Order desks/", "A/Order 40 desks/", "renamed Order 40 desks 2>2 Order desks>Order 40 desks"},
		{"A/Fence/", "A/Dig a pond/", "added Dig a pond 0>2 >; removed Fence 2>0 >"},
		{"#a: Fence/B/", "B/  #a: Pond/", "moved Pond 1>2 >B; renamed Pond 1>2 Fence>Pond"},
		{"A/  Order desks/B/", "A/B/  Order desks today/", "moved Order desks today 2>3 A>B; renamed Order desks today 2>3 Order desks>Order desks today"},
		{"A/  Tests/B/  Tests/", "A/B/  Tests/", "removed Tests 2>0 A>"},
		{"A/  Tests/    x/B/  Tests/", "A/  Tests/B/  Tests/    x/", "moved x 3>5 Tests>Tests"},
		{"[ ] T/X/[x] T/", "[x] T/X/[~] T/", "status T 1>1 planned>done; status T 3>3 done>in-progress"},
		{"Old/  a/", "a/", "moved a 2>1 Old>; removed Old 1>0 >"},
		{"#a/", "#ab/", "id #ab 1>1 a>ab"},
		{
			"- A (S) @a &k :#x/", "| #i: A (M) @a @b/\" Why./",
			"size A 1>1 S>M; people A 1>1 a>a, b; keywords A 1>1 k>; dependencies A 1>1 x>; description A 1>1 >Why.; gate A 1>1 all>any; id A 1>1 >i",
		},
	}
	for _, test := range tests {
		var got []string
		for _, c := range change.Compare(notation.Parse(lines(test.before)), notation.Parse(lines(test.after))).Changes {
			got = append(got, fmt.Sprintf("%s %s %d>%d %s>%s", c.Kind, c.Label, c.OldLine, c.Line, c.From, c.To))
		}
		if got := strings.Join(got, "; "); got != test.want {
			t.Errorf("%q to %q:\n got %s\nwant %s", test.before, test.after, got, test.want)
		}
	}
}
