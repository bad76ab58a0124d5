package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"werkbaum/internal/tracker"
	"werkbaum/internal/wording"
)

func (g *globals) trackerAccounts() (*tracker.Accounts, error) {
	profile, err := g.openProfile()
	if err != nil {
		return nil, err
	}
	return &tracker.Accounts{Profile: profile.Settings}, nil
}

func newLogin(g *globals) *cobra.Command {
	var credentials tracker.Credentials
	var web string
	cmd := &cobra.Command{
		Use:   "login KIND URL",
		Short: "Sign in to a tracker",
		Long: `Sign in to a tracker. KIND is one of ` + tracker.KindNames() + `. For Forgejo, use gitea.

It asks for an access token, or for Taiga a name and a password, or reads them from
standard input, a line each. The token goes into the system's keyring.`,
		Example: `  werkbaum login github https://github.com
  werkbaum login taiga https://taiga.example.org --user mira`,
		Args: cobra.ExactArgs(2),
	}
	cmd.Flags().StringVar(&credentials.User, "user", "", "user `name`, for Taiga")
	cmd.Flags().BoolVar(&credentials.LDAP, "ldap", false, "sign in to Taiga through LDAP")
	cmd.Flags().StringVar(&web, "web", "", "`address` of the tickets' pages, if they are not at URL")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		account, err := tracker.NewAccount(args[0], args[1], web)
		if err != nil {
			return err
		}
		accounts, err := g.trackerAccounts()
		if err != nil {
			return err
		}
		if err := askCredentials(cmd, account.Kind(), &credentials); err != nil {
			return err
		}
		switch err := accounts.SignIn(cmd.Context(), account, credentials); {
		case errors.Is(err, tracker.ErrNoKeyring):
			return wording.Advised{Err: err, Advice: "set " + tracker.Variable + " and " + tracker.TokenVariable + " instead"}
		case err != nil:
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), "Signed in to", account.Host())
		return err
	}
	return cmd
}

// askCredentials never takes a secret from an argument, which every user of the computer can see.
func askCredentials(cmd *cobra.Command, kind tracker.Kind, credentials *tracker.Credentials) (err error) {
	q := questions{bufio.NewReader(io.LimitReader(cmd.InOrStdin(), 64<<10)), cmd.ErrOrStderr(), term.IsTerminal(int(os.Stdin.Fd()))}
	secret := "access token"
	if kind.Password {
		secret = "password"
		if credentials.User == "" {
			credentials.User, err = q.ask("user name", false)
		}
	}
	if err == nil {
		credentials.Secret, err = q.ask(secret, true)
	}
	return err
}

// questions reads answers from a terminal, or from the lines of a pipe.
type questions struct {
	in       *bufio.Reader
	out      io.Writer
	terminal bool
}

func (q questions) ask(what string, secret bool) (answer string, err error) {
	if q.terminal {
		_, _ = fmt.Fprintf(q.out, "Your %s: ", what)
	}
	if q.terminal && secret {
		var typed []byte
		typed, err = term.ReadPassword(int(os.Stdin.Fd()))
		answer = string(typed)
		_, _ = fmt.Fprintln(q.out)
	} else {
		answer, err = q.in.ReadString('\n')
	}
	if answer = strings.TrimRight(answer, "\r\n"); answer != "" {
		return answer, nil
	}
	if err == nil || errors.Is(err, io.EOF) {
		err = fmt.Errorf("no %s was given", what)
	}
	return "", err
}

func newLogout(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "logout URL",
		Short:   "Sign out of a tracker, and remove its token from the keyring",
		Example: `  werkbaum logout https://github.com`,
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			accounts, err := g.trackerAccounts()
			if err != nil {
				return err
			}
			listed, err := accounts.Listed()
			if err != nil {
				return err
			}
			var hosts []string
			for _, account := range listed {
				if account.IsAt(args[0]) {
					return accounts.SignOut(account)
				}
				hosts = append(hosts, account.Host())
			}
			if hosts == nil {
				return errors.New("not signed in to a tracker")
			}
			return fmt.Errorf("not signed in there, only to %s", strings.Join(hosts, ", "))
		},
	}
}
