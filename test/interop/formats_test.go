//go:build interop

package interop

import (
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// awkwardLabels hold the signs of each format.
var awkwardLabels = []string{
	"Move", `=1+1`, `**Not** //marked// __up__ <b>here</b>`, `1. Q&A a&lt;b "x" [[y]] \n ~~z~~`, `%date() $HOME 计划`,
}

// exported writes a plan with those labels as a file, and returns its folder.
func exported(t *testing.T, name string) (dir string) {
	dir = t.TempDir()
	l := awkwardLabels
	write(t, dir, "plan.werkbaum", fmt.Sprintf(`%s @ann
  - [x] %s &days.1
    " =2+2
  - [ ] #a: %s &days.1.5 &due.2099-03-31 https://example.org/a
  - [ ] %s &days.2 :#a
    - [ ] %s &days.2
`, l[0], l[1], l[2], l[3], l[4]))
	run(t, dir, "werkbaum", "export", "plan.werkbaum", "-o", name)
	return dir
}

func wantLabels(t *testing.T, got []string) {
	t.Helper()
	if diff := cmp.Diff(awkwardLabels, got); diff != "" {
		t.Error(diff)
	}
}

// matches returns the text that a pattern's group finds in XML or HTML.
func matches(pattern, markup string) (texts []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(markup, -1) {
		texts = append(texts, html.UnescapeString(m[1]))
	}
	return texts
}

func TestPandocReadsMarkdownAndOPML(t *testing.T) {
	page := run(t, exported(t, "plan.md"), "pandoc", "--from", "gfm", "--wrap", "none", "plan.md")
	wantLabels(t, matches(`<(?:h1|li)[^>]*>(?:<(?:p|label|input|a)\b[^>]*>\s*)*([^<]+?)\s*<`, page))
	if strings.Count(page, "checked") != 1 || strings.Count(page, "<ul") != 2 || !strings.Contains(page, `href="https://example.org/a"`) {
		t.Errorf("a tick, a level or the link is wrong in\n%s", page)
	}
	page = run(t, exported(t, "plan.opml"), "pandoc", "--from", "opml-smart", "--wrap", "none", "plan.opml")
	wantLabels(t, matches(`<h[123][^>]*>(?:<a [^>]*>)?([^<]+)<`, page))
}

func TestPlantUMLDrawsTheLabels(t *testing.T) {
	dir := exported(t, "plan.puml")
	run(t, dir, "plantuml", "-charset", "UTF-8", "-tsvg", "plan.puml")
	picture, err := os.ReadFile(filepath.Join(dir, "plan.svg"))
	if err != nil {
		t.Fatal(err)
	}
	drawn := matches(`<text[^>]*>([^<]*)`, string(picture))
	slices.SortFunc(drawn, func(a, b string) int { return slices.Index(awkwardLabels, a) - slices.Index(awkwardLabels, b) })
	wantLabels(t, drawn)
}

// Freeplane makes the root bold, so that it has something to save.
func TestFreeplaneSavesAMapThatComesBackWhole(t *testing.T) {
	dir := exported(t, "plan.mm")
	// Without settings it would greet a new user, and wait.
	manifest := run(t, dir, "cat", "/usr/share/freeplane/core/org.freeplane.core/META-INF/MANIFEST.MF")
	settings := filepath.Join(dir, "home", matches(`Bundle-Version: (\d+\.\d+)`, manifest)[0]+".x")
	if err := os.MkdirAll(settings, 0o700); err != nil {
		t.Fatal(err)
	}
	write(t, settings, "auto.properties", "check_updates_automatically=false\n")
	run(t, dir, "xvfb-run", "-a", "sh", "-c", `openbox & timeout 240 freeplane -U"$PWD/home" -S -XBoldAction -XSaveAction "$PWD/plan.mm"`)
	if saved := run(t, dir, "cat", "plan.mm"); !strings.Contains(saved, `BOLD="true"`) {
		t.Fatalf("Freeplane did not save\n%s", saved)
	}
	unfolded := strings.ReplaceAll(run(t, dir, "werkbaum", "export", "plan.mm", "--format", "werkbaum"), "] > ", "] ")
	if diff := cmp.Diff(run(t, dir, "cat", "plan.werkbaum"), unfolded); diff != "" {
		t.Error(diff)
	}
}

// Planner has no command line. Its import is this style sheet, which gives its own format.
func TestPlannerImportsTheProject(t *testing.T) {
	converted := run(t, exported(t, "plan.xml"), "xsltproc", "/usr/share/planner/stylesheets/msp2planner.xsl", "plan.xml")
	type predecessor struct {
		ID string `xml:"predecessor-id,attr"`
	}
	type task struct {
		Name    string        `xml:"name,attr"`
		Work    int           `xml:"work,attr"`
		Percent int           `xml:"percent-complete,attr"`
		After   []predecessor `xml:"predecessors>predecessor"`
		Parts   []task        `xml:"task"`
	}
	var project struct {
		Root        task       `xml:"tasks>task"`
		Allocations []struct{} `xml:"allocations>allocation"`
	}
	if err := xml.Unmarshal([]byte(converted), &project); err != nil {
		t.Fatal(err)
	}
	const day = 8 * 3600
	l := awkwardLabels
	want := task{l[0], 4.5 * day, 22, nil, []task{
		{l[1], day, 100, nil, nil}, {l[2], 1.5 * day, 0, nil, nil}, {l[3], 2 * day, 0, []predecessor{{"3"}}, []task{{l[4], 2 * day, 0, nil, nil}}},
	}}
	if diff := cmp.Diff(want, project.Root); diff != "" || len(project.Allocations) != 3 || !strings.Contains(converted, `name="ann"`) {
		t.Errorf("%s\n%s", diff, converted)
	}
}

func TestLibreOfficeReadsTablesAndWeReadWhatItSaves(t *testing.T) {
	dir := exported(t, "plan.xlsx")
	run(t, dir, "werkbaum", "export", "plan.werkbaum", "-o", "text.csv", "--semicolons")
	convert := func(file, to string, options ...string) {
		run(t, dir, "soffice", append(options, "-env:UserInstallation=file://"+dir+"/office", "--headless", "--convert-to", to, "--outdir", "saved", file)...)
	}
	convert("plan.xlsx", "csv:Text - txt - csv (StarCalc):44,34,76")
	rows, err := csv.NewReader(strings.NewReader(run(t, dir, "cat", "saved/plan.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	for _, row := range rows[1:] {
		labels = append(labels, row[1])
	}
	wantLabels(t, labels)

	convert("plan.xlsx", "xlsx")
	convert("text.csv", "csv:Text - txt - csv (StarCalc):59,34,76", "--infilter=CSV:59,34,76")
	want := run(t, dir, "cat", "plan.werkbaum")
	for _, saved := range []string{"saved/plan.xlsx", "saved/text.csv"} {
		if diff := cmp.Diff(want, run(t, dir, "werkbaum", "export", saved, "--format", "werkbaum")); diff != "" {
			t.Errorf("%s: %s", saved, diff)
		}
	}
}
