package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
)

// textFlag tells an empty value from none.
type textFlag struct{ value **string }

func (textFlag) Type() string   { return "text" }
func (textFlag) String() string { return "" }

func (f textFlag) Set(text string) error {
	*f.value = &text
	return nil
}

// namesFlag takes names with commas between them, any number of times.
type namesFlag struct{ names *[]string }

func (namesFlag) Type() string   { return "names" }
func (namesFlag) String() string { return "" }

func (f namesFlag) Set(text string) error {
	*f.names = append(*f.names, strings.Split(text, ",")...)
	return nil
}

func addValueFlags(cmd *cobra.Command) *outline.Values {
	v, flags := &outline.Values{}, cmd.Flags()
	flags.SortFlags = false
	flags.Var(textFlag{&v.Status}, "status", "a `STATUS`: idea, planned, high-risk, in-progress, skeleton, done, production, discarded or none, or the box's character")
	flags.Var(textFlag{&v.Size}, "size", "a `SIZE` from XS to XXL, or none")
	flags.Var(textFlag{&v.Days}, "days", "the `DAYS` of work, such as 2.5")
	flags.Var(textFlag{&v.Start}, "start", "not before this `DATE`")
	flags.Var(textFlag{&v.Due}, "due", "wanted by this `DATE`")
	flags.Var(namesFlag{&v.People}, "person", "these `NAMES` and no other people")
	flags.Var(namesFlag{&v.AddPeople}, "add-person", "these `NAMES` too")
	flags.Var(namesFlag{&v.RemovePeople}, "remove-person", "these `NAMES` no longer")
	flags.Var(namesFlag{&v.Keywords}, "keyword", "these `WORDS` and no other keywords")
	flags.Var(namesFlag{&v.AddKeywords}, "add-keyword", "these `WORDS` too")
	flags.Var(namesFlag{&v.RemoveKeywords}, "remove-keyword", "these `WORDS` no longer")
	flags.Func("needs", "also depend on this `NODE`, which gets an id if it has none; empty for no dependency at all", func(node string) error {
		if node == "" {
			v.Needs = []string{}
		} else {
			v.AddNeeds = append(v.AddNeeds, node)
		}
		return nil
	})
	flags.StringArrayVar(&v.RemoveNeeds, "remove-needs", nil, "no longer depend on this `NODE`")
	flags.Var(textFlag{&v.Link}, "link", "a web `ADDRESS`")
	flags.Var(textFlag{&v.Description}, "description", "the description; any `TEXT`")
	flags.Var(textFlag{&v.ID}, "id", "the `ID`; dependencies and description blocks follow it")
	flags.Var(textFlag{&v.Sign}, "sign", "a `SIGN`: all, optional, any or one, or its character")
	return v
}

// addPositionFlags returns the function that finds the place which they name below a parent.
func addPositionFlags(cmd *cobra.Command) func(tree *notation.Tree, parent string) (outline.Position, error) {
	after := cmd.Flags().String("after", "", "put it after this sibling `NODE`")
	before := cmd.Flags().String("before", "", "put it before this sibling `NODE`")
	return func(tree *notation.Tree, parent string) (outline.Position, error) {
		if parent == "" { // as from a variable that is not set
			return outline.Position{}, &outline.FindError{}
		}
		return outline.FindPosition(tree, parent, *after, *before)
	}
}
