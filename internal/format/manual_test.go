package format_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"werkbaum/internal/format"
	"werkbaum/test/expect"
)

var update = flag.Bool("update", false, "rewrite the manual's table of formats")

const manual = "../../docs/formats.md"

// partNames is in the order of the constants.
var partNames = strings.Split("descriptions,links,ticks,statuses,sizes,days,people,keywords,dates,dependencies,ids,choices,several roots,settings", ",")

func manualTable() string {
	table := "| Format | Ending | Read | Written | Loses |\n|---|---|---|---|---|\n"
	for _, f := range format.All {
		read, written := format.Readable().Named(f.Name) != nil, format.Written().Named(f.Name) != nil
		var lost []string
		for i, name := range partNames {
			if f.Holds&(1<<i) == 0 {
				lost = append(lost, name)
			}
		}
		loses := cmp.Or(strings.Join(lost, ", "), "nothing")
		if !read || !written {
			loses = ""
		}
		yes := map[bool]string{true: "yes"}
		if f.Kind != format.Notation {
			table += fmt.Sprintf("| %s | `%s` | %s | %s | %s |\n", f.Title, f.Ending(), yes[read], yes[written], loses)
		}
	}
	return table
}

func TestTheManualHasTheTableOfFormats(t *testing.T) {
	const start, end = "<!-- from internal/format/formats.go: go test ./internal/format -run Manual -update -->\n", "<!-- end -->\n"
	page := string(expect.Must(os.ReadFile(manual)))
	before, rest, _ := strings.Cut(page, start)
	_, after, found := strings.Cut(rest, end)
	switch want := before + start + "\n" + manualTable() + "\n" + end + after; {
	case !found || format.Everything != 1<<len(partNames)-1:
		t.Fatal("the table's marks are missing, or a part has no name")
	case *update:
		expect.Must(0, os.WriteFile(manual, []byte(want), 0o600))
	case page != want:
		t.Error("the table is out of date: run this test with -update")
	}
}
