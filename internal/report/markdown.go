package report

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"

	"werkbaum/internal/format/markdown"
	"werkbaum/internal/i18n"
	"werkbaum/internal/phrase"
)

// selfLinking is where Markdown would make a link of an address in a label, such as ftp://host or a@b.org.
var selfLinking = regexp.MustCompile(`://|\b@\b`)

func inline(text, address string) string {
	if address != "" {
		return markdown.Inline(text, address)
	}
	return selfLinking.ReplaceAllString(markdown.Inline(text, ""), `\$0`)
}

// writeMarkdown has no pictures, which a mail would lose: the burn-up is a table, and the open work a list.
func writeMarkdown(_ context.Context, w io.Writer, r *Report) error {
	blocks := []string{"# " + inline(r.Title, ""), r.Subtitle}
	if r.Verdict != "" {
		blocks = append(blocks, "**"+r.Verdict+"**")
	}
	var lines []string
	for _, figure := range r.Figures {
		lines = append(lines, "- "+joined(" · ", i18n.T("status.tally", "Title", figure.Caption, "Number", "**"+figure.Value+"**"), figure.Note))
	}
	blocks = append(blocks, strings.Join(lines, "\n"))
	for _, sentence := range r.Summary {
		blocks = append(blocks, inline(sentence, ""))
	}
	for _, section := range r.Sections {
		blocks = append(blocks, section.markdown())
	}
	_, err := io.WriteString(w, joined("\n\n", append(blocks, r.burnUpTable(), r.branches().markdown())...)+"\n")
	return err
}

func (s Section) markdown() string {
	if len(s.Items) == 0 {
		return ""
	}
	lines := []string{"## " + s.Heading() + "\n"}
	for _, item := range s.Items {
		lines = append(lines, "- "+joined(" — ", inline(item.Label, item.URL), inline(item.Note, "")))
	}
	if more := s.More(); more != "" {
		lines = append(lines, "- "+more)
	}
	return strings.Join(lines, "\n")
}

func (r *Report) burnUpTable() string {
	const mostRows = 6
	rows := min(len(r.BurnUp), mostRows)
	if rows == 0 {
		return ""
	}
	table := fmt.Sprintf("## %s\n\n| | %s | %s |\n|---|--:|--:|", i18n.T("status.burnUp"), i18n.T("status.doneWork"), i18n.T("status.allWork"))
	for row := range rows {
		point := r.BurnUp[row*(len(r.BurnUp)-1)/(rows-1)]
		table += fmt.Sprintf("\n| %s | %s | %s |", r.date(point.Day), phrase.Days(point.Done), phrase.Days(point.Total))
	}
	return table
}
