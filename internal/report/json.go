package report

import (
	"encoding/json"
	"io"
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

type jsonPlan struct {
	Nodes    []jsonNode             `json:"nodes"`
	Warnings []jsonWarning          `json:"warnings"`
	Load     map[string]json.Number `json:"load"`
}

type jsonNode struct {
	Line        int      `json:"line"`
	Parent      int      `json:"parent"`
	Gate        string   `json:"gate"`
	Label       string   `json:"label"`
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
}

type jsonWarning struct {
	Line int           `json:"line"`
	Code notation.Code `json:"code"`
}

// JSON writes the plan's nodes, warnings and load. Nothing in it is null, and
// nothing depends on the language.
func JSON(w io.Writer, p *plan.Plan) error {
	out := jsonPlan{
		Nodes:    make([]jsonNode, len(p.Facts)),
		Warnings: make([]jsonWarning, len(p.Warnings)),
		Load:     map[string]json.Number{},
	}
	for i := range out.Nodes {
		out.Nodes[i] = newJSONNode(p, i)
	}
	for i, warning := range p.Warnings {
		out.Warnings[i] = jsonWarning{warning.Line, warning.Code}
	}
	for _, share := range p.Load.Shares {
		out.Load[share.Person] = json.Number(withoutTrailingZeros(share.Exact.FloatString(4)))
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

func newJSONNode(p *plan.Plan, index int) jsonNode {
	node, facts := &p.Tree.Nodes[index], &p.Facts[index]
	out := jsonNode{
		Line: node.Line, Gate: node.Sign.String(), Label: node.Label, ID: node.ID,
		Status: node.Status.String(), Effective: facts.Effective.String(),
		Size: node.Size.String(), AssumedSize: assumedSize(facts), URL: node.URL,
		People: orEmpty(node.People), Keywords: orEmpty(node.Keywords), Deps: orEmpty(node.Deps),
		Focus: node.Focus, Fold: node.Fold.String(), Collapsed: facts.Collapsed,
		Description: node.Description, Needed: facts.Needed, Station: facts.Station,
	}
	if node.Parent != notation.None {
		out.Parent = p.Tree.Nodes[node.Parent].Line
	}
	return out
}

func assumedSize(facts *plan.Facts) string {
	if facts.Assumed {
		return facts.Size.String()
	}
	return ""
}

func orEmpty(names []string) []string {
	if names == nil {
		return []string{}
	}
	return names
}

func withoutTrailingZeros(decimal string) string {
	return strings.TrimSuffix(strings.TrimRight(decimal, "0"), ".")
}
