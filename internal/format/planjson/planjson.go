// Package planjson is the JSON about a plan: all that is computed from it, what to
// do next, and its forecast.
package planjson

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

type jsonNode struct {
	Line        int      `json:"line"`
	Parent      int      `json:"parent"`
	Gate        string   `json:"gate"`
	Label       string   `json:"label"`
	Title       string   `json:"title"` // the label as it is shown
	ID          string   `json:"id"`
	Status      string   `json:"status"`
	Effective   string   `json:"effective"`
	Size        string   `json:"size"`
	AssumedSize string   `json:"assumedSize"`
	URL         string   `json:"url"`
	People      []string `json:"people"`
	Keywords    []string `json:"keywords"`
	Deps        []string `json:"deps"`
	Focus       bool     `json:"focus"`
	Fold        string   `json:"fold"`
	Collapsed   bool     `json:"collapsed"`
	Description string   `json:"description"`
	Needed      bool     `json:"needed"`
	Station     bool     `json:"station"`
	State       string   `json:"state"`
	DaysLeft    float64  `json:"daysLeft"`
}

type jsonWarning struct {
	Line int           `json:"line"`
	Code notation.Code `json:"code"`
}

// Write writes the plan's nodes, warnings and load. Nothing in it is null, and
// nothing depends on the language.
func Write(w io.Writer, p *plan.Plan) error {
	out := jsonWriter{Writer: bufio.NewWriter(w)}
	out.text("{\n  \"nodes\": ")
	out.array(len(p.Facts), func(i int) any { return newJSONNode(p, i) })
	out.text(",\n  \"warnings\": ")
	out.array(len(p.Warnings), func(i int) any { return jsonWarning{p.Warnings[i].Line, p.Warnings[i].Code} })
	out.text(",\n  \"load\": ")
	out.value(roundedShares(p.Load), "  ")
	out.text("\n}\n")
	return cmp.Or(out.err, out.Flush())
}

// jsonWriter writes a document piece by piece, since that of a large plan is
// many times the size of its text. It stops at the first error.
type jsonWriter struct {
	*bufio.Writer
	piece bytes.Buffer
	err   error
}

func (w *jsonWriter) text(text string) {
	if w.err == nil {
		_, w.err = w.WriteString(text)
	}
}

func (w *jsonWriter) value(value any, indent string) {
	w.piece.Reset()
	encoder := json.NewEncoder(&w.piece)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, "  ")
	w.err = cmp.Or(w.err, encoder.Encode(value))
	w.text(strings.TrimSuffix(w.piece.String(), "\n"))
}

func (w *jsonWriter) array(length int, element func(i int) any) {
	if length == 0 {
		w.text("[]")
		return
	}
	for i, before := 0, "["; i < length && w.err == nil; i, before = i+1, "," {
		w.text(before + "\n    ")
		w.value(element(i), "    ")
	}
	w.text("\n  ]")
}

func roundedShares(load plan.Load) map[string]float64 {
	shares := map[string]float64{}
	for _, share := range load.Shares {
		shares[share.Person] = plan.Round(share.Fraction, 4)
	}
	return shares
}

func newJSONNode(p *plan.Plan, index int) jsonNode {
	node, facts := &p.Tree.Nodes[index], &p.Facts[index]
	out := jsonNode{
		Line: node.Line, Gate: node.Sign.String(), Label: node.BareLabel, Title: node.Label, ID: node.ID,
		Status: node.Status.String(), Effective: facts.Effective.String(),
		Size: node.Size.String(), AssumedSize: facts.AssumedSize().String(), URL: node.URL,
		People: orEmpty(node.People), Keywords: orEmpty(node.Keywords), Deps: orEmpty(node.Deps),
		Focus: node.Focus, Fold: node.Fold.String(), Collapsed: facts.Collapsed,
		Description: node.Description, Needed: facts.Needed, Station: facts.Station,
		State: facts.State.String(), DaysLeft: plan.Round(facts.DaysLeft, 4),
	}
	if node.Parent != notation.None {
		out.Parent = p.Tree.Nodes[node.Parent].Line
	}
	return out
}

func orEmpty(names []string) []string {
	if names == nil {
		return []string{}
	}
	return names
}
