package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"werkbaum/internal/change"
	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plain"
	"werkbaum/internal/tracker"
	"werkbaum/internal/wording"
)

type ticketsFlags struct{ json, take, send bool }

func newTickets(g *globals) *cobra.Command {
	var flags ticketsFlags
	cmd := &cobra.Command{
		Use:   "tickets PLAN",
		Short: "Compare a plan with its tickets",
		Long: `Print each node that names a ticket, with the ticket's state, and say where the two
differ. Nothing changes without --take or --send, nor if a ticket cannot be read.
With - and --take, the new text goes to standard output in place of the list.

The trackers are those of werkbaum login. A script names one by ` + tracker.Variable + `=KIND=URL
and ` + tracker.TokenVariable + ` instead.

` + planHelp,
		Example: `  werkbaum tickets roadmap.werkbaum
  werkbaum tickets roadmap.werkbaum --take`,
	}
	argument := addPlanArgument(cmd, g)
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	cmd.Flags().BoolVar(&flags.take, "take", false, "give the nodes that differ their tickets' states; changes only the plan")
	cmd.Flags().BoolVar(&flags.send, "send", false, "give the tickets that differ their nodes' states; changes only the tracker")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.take && flags.send {
			return errors.New("use --take or --send, not both")
		}
		where, err := argument.only(cmd, args)
		if err != nil {
			return err
		}
		sites, err := g.trackerSites()
		if err != nil {
			return err
		}
		return flags.run(cmd, where, sites)
	}
	return cmd
}

// trackerSites needs no profile where a script names its tracker.
func (g *globals) trackerSites() (tracker.Sites, error) {
	if sites, err := tracker.FromEnvironment(); err != nil || sites != nil {
		return sites, err
	}
	accounts, err := g.trackerAccounts()
	if err != nil {
		return nil, err
	}
	sites, err := accounts.Sites()
	if err == nil && len(sites) == 0 {
		err = fmt.Errorf("not signed in to a tracker: use werkbaum login, or set %s and %s", tracker.Variable, tracker.TokenVariable)
	}
	return sites, err
}

func (f ticketsFlags) run(cmd *cobra.Command, where library.Plan, sites tracker.Sites) error {
	var take library.Change
	var pairs []tracker.Pair
	compare := func(text string, out io.Writer) error {
		tree := notation.Parse(text)
		answers, err := sites.Fetch(cmd.Context(), sites.Links(tree), nil)
		if err != nil {
			return err
		}
		pairs = sites.Compare(tree, answers)
		take = func(text string) (string, error) {
			d := outline.NewDraft(notation.Parse(text))
			err := tracker.Take(d, sites.Compare(d.Tree(), answers))
			return d.Text(), err
		}
		return f.print(cmd, out, where.Name(), tree, pairs)
	}
	if _, piped := where.(stream); piped && f.take {
		// It can be read only once, and standard output is for its new text.
		return takeBoxes(cmd, where, func(text string) (string, error) {
			if err := compare(text, io.Discard); err != nil {
				return "", err
			}
			return take(text)
		})
	}
	text, err := readPlan(cmd, where)
	if err != nil {
		return err
	}
	switch err := compare(text, cmd.OutOrStdout()); {
	case err != nil:
		return err
	case f.take:
		return takeBoxes(cmd, where, take)
	case f.send:
		return sendBoxes(cmd, sites, pairs)
	}
	return nil
}

func takeBoxes(cmd *cobra.Command, where library.Plan, take library.Change) error {
	edited, err := where.Edit(cmd.Context(), take)
	if err != nil {
		return namingPlan(where, err)
	}
	d := change.Compare(notation.Parse(edited.Before), notation.Parse(edited.After))
	for _, one := range d.Changes {
		fmt.Fprintln(cmd.ErrOrStderr(), "werkbaum:", plain.Printable(where.Name()+": "+phrase.Sentence(d, one)))
	}
	return nil
}

func sendBoxes(cmd *cobra.Command, sites tracker.Sites, pairs []tracker.Pair) error {
	updates, refusals, err := sites.Propose(cmd.Context(), pairs, nil)
	if err != nil {
		return err
	}
	for _, update := range updates {
		fmt.Fprintf(cmd.ErrOrStderr(), "werkbaum: sending %s: %s → %s\n", update.Ticket.Ref, update.Ticket.State, update.State)
	}
	_, err = sites.Send(cmd.Context(), updates, nil)
	return errors.Join(append(refusals, err)...)
}

type ticketRow struct {
	Line    int    `json:"line"`
	Ticket  string `json:"ticket"`
	Title   string `json:"title"`
	State   string `json:"state"`
	Differs bool   `json:"differs"`
	box     notation.Status
}

// print fails if a ticket could not be read, after it has printed the others.
func (f ticketsFlags) print(cmd *cobra.Command, out io.Writer, name string, tree *notation.Tree, pairs []tracker.Pair) (err error) {
	rows := []ticketRow{}
	for _, pair := range pairs {
		line := tree.Nodes[pair.Node].Line
		if pair.Answer.Err != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "werkbaum: %s:%d: %s\n", name, line, wording.Line(pair.Answer.Err))
			continue
		}
		rows = append(rows, ticketRow{line, pair.Ref.String(), pair.Answer.Title, pair.Answer.State, pair.Differs, pair.Box})
	}
	if f.json && out != io.Discard {
		err = printJSON(cmd, rows)
	} else {
		err = printLines(out, rows, func(row ticketRow) string {
			text := fmt.Sprintf("%s:%d: %s %s: %s", name, row.Line, row.Ticket, row.Title, row.State)
			if row.Differs {
				text += " — differs from " + cmp.Or(row.box.Box(), "no box")
			}
			return text
		})
	}
	if err == nil && len(rows) < len(pairs) {
		return &exitError{code: exitFailure}
	}
	return err
}
