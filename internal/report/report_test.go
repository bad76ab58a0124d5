package report

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"werkbaum/internal/calendar"
	"werkbaum/internal/i18n"
)

var monday = calendar.On(2027, 3, 1)

func written(t *testing.T, ending string, s Source) string {
	t.Helper()
	s.Today = monday
	r, err := Build(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	format, _ := FormatOf(ending)
	if err := format.Write(t.Context(), &out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func history(texts ...string) History {
	return func(_ context.Context, today calendar.Date, _ int, visit func(calendar.Date, string)) error {
		for i, text := range texts {
			visit(today.Add(i-len(texts)), text)
		}
		return nil
	}
}

func TestWhatAReportSays(t *testing.T) {
	const before = "Roof\n  - [ ] Tiles (S)\n  - Tower\n    - Bell\n  - [-] Flag"
	for name, c := range map[string]struct {
		text, since  string
		has, without []string
	}{
		"nothing to say": {text: "Roof\n  - [x] Tiles", has: []string{"All work is done", "**100%**"}, without: []string{"##", "Since", "Expected"}},
		"no tasks":       {has: []string{"no tasks"}, without: []string{"%", "##"}},
		"late":           {text: "Roof &due.2027-03-02\n  - Tiles &days.3 @ben", has: []string{"**Late: due 2 Mar, but the work lasts until 3 Mar.**", "- Tiles — due 2 Mar, ends 3 Mar · ben"}},
		"tight":          {text: "Roof &due.2027-03-05\n  - Tiles &days.5", has: []string{"**Tight", "a team of 1"}, without: []string{"## Late"}},
		"on time":        {text: "Roof &due.2027-06-01\n  - Tiles &days.5", has: []string{"**On time"}},
		"changes": {
			text: "Roof\n  - [x] Tiles (S)\n  - Gutter\n    - [~] Zinc\n    - Pipe", since: before,
			has:     []string{"Since “Week 8”: 1 finished · 1 started · 3 added · 2 dropped", "was 0%", "## Added\n\n- Gutter — and 2 more\n\n", "## Dropped\n\n- Tower — and 1 more\n\n", "- Zinc — in Gutter"},
			without: []string{"Flag"},
		},
		"choices": {
			text: "Roof\n  - Gutter\n    | Copper (L)\n    | Zinc (S)\n  - Cover\n    | [~] Slate\n    | Reed",
			has:  []string{"## Open choices\n\n- Gutter — Zinc (assumed) / Copper\n\n"},
		},
		"people": {
			text: "Roof\n  - Tiles (S) @ben :#l\n  - [!] #l: Ladder (S) @ann\n  - Sweep (XS)\n  + [!] Flag",
			has:  []string{"At risk: 1 · Waiting: 1", "- Tiles — waits for Ladder · ben", "- ben (2 days) — Tiles\n", "(1 day) — Sweep\n"},
		},
		"a long list": {text: "Roof" + strings.Repeat("\n  - [!] Tile", 30), has: []string{"## At risk (30)", "- and 22 more"}},
	} {
		s := Source{Text: c.text}
		if c.since != "" {
			s.Since = &Earlier{Text: c.since, Name: "Week 8"}
		}
		got := written(t, ".md", s)
		for _, want := range c.has {
			if !strings.Contains(got, want) {
				t.Errorf("%s: no %q in\n%s", name, want, got)
			}
		}
		for _, unwanted := range c.without {
			if strings.Contains(got, unwanted) {
				t.Errorf("%s: %q in\n%s", name, unwanted, got)
			}
		}
	}
}

func TestHostileLabelsStayText(t *testing.T) {
	const label = "<script>x</script> [a](javascript:x) ![b](c) <ftp://d> ftp://e.org f@g.org </svg><i> `h"
	s := Source{
		Text:    fmt.Sprintf("%[1]s\n  - [!] %[1]s\n    - [!] Tiles https://example.org/\"x)<i>\n    - [x] %[1]s", label),
		Since:   &Earlier{Text: "Roof", Name: label + "\n# Heading"},
		History: history("Roof"),
	}
	var rendered bytes.Buffer
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := converter.Convert([]byte(written(t, ".md", s)), &rendered); err != nil {
		t.Fatal(err)
	}
	for name, page := range map[string]string{"Markdown": rendered.String(), "HTML": written(t, ".html", s), "PDF": written(t, ".pdf", s)} {
		links := regexp.MustCompile(`(?:<a [^>]*?href="|/URI ?\()(.{20})`).FindAllStringSubmatch(page, -1)
		for _, link := range links {
			if link[1] != "https://example.org/" {
				t.Errorf("%s links to %s", name, link[1])
			}
		}
		if len(links) == 0 {
			t.Errorf("%s has no link", name)
		}
		if name != "PDF" && (regexp.MustCompile(`<(script|img|i>)`).MatchString(page) || strings.Count(page, "<h1") != 1 || !strings.Contains(page, "&lt;script&gt;")) {
			t.Errorf("%s:\n%s", name, page)
		}
	}
}

func TestTheBurnUpHasTheDaysOnWhichTheWorkChanged(t *testing.T) {
	const open = "Roof\n  - Tiles &days.3"
	got := written(t, ".md", Source{Text: "Roof\n  - [x] Tiles &days.3\n  - Gutter &days.2", History: history("", open, open)})
	if !strings.Contains(got, "--:|\n| 27 Feb | 0 days | 3 days |\n| 1 Mar | 3 days | 5 days |\n") {
		t.Error(got)
	}
}

func TestEveryFormatTakesOddPlansInEveryLanguage(t *testing.T) {
	t.Cleanup(func() { i18n.Use("en") })
	var crowd strings.Builder
	for i := range 60 {
		fmt.Fprintf(&crowd, "[!] %s @p%d &due.2027-01-01\n", strings.Repeat("long", 100), i)
	}
	texts := []string{"", "One &days.0", "[x] Done", "[-] Discarded", crowd.String()}
	for i, language := range i18n.Languages {
		i18n.Use(language.Code)
		for _, format := range Formats() {
			text := texts[i%len(texts)]
			got := written(t, format.Ending, Source{Text: text, Since: &Earlier{Day: monday}, History: history(text)})
			if len(got) < 40 || format.Ending != ".pdf" && regexp.MustCompile(`NaN|<no value>|status\.[a-z]`).MatchString(got) {
				t.Errorf("%s in %s: %.2000s", format.Name, language.Code, got)
			}
		}
	}
}

func TestThePDFIsOnTheLocalPaper(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the locale is not in the environment")
	}
	const a4, letter = "595.28 841.89", "612.00 792.00"
	for _, c := range []struct{ language, paper, want string }{
		{"en_US.UTF-8", "", letter}, {"de_DE.UTF-8", "", a4}, {"en_US.UTF-8", "de_DE.UTF-8", a4}, {"de_DE.UTF-8", "es_MX", letter},
	} {
		t.Setenv("LC_ALL", "")
		t.Setenv("LC_PAPER", c.paper)
		t.Setenv("LC_MESSAGES", "")
		t.Setenv("LANGUAGE", "")
		t.Setenv("LANG", c.language)
		if pdf := written(t, ".pdf", Source{Text: "Roof\n  - Tiles"}); !strings.Contains(pdf, "/MediaBox [0 0 "+c.want) {
			t.Errorf("%v: %s", c, regexp.MustCompile(`/MediaBox.*`).FindAllString(pdf, -1))
		}
	}
}
