package tracker_test

import (
	"fmt"
	"maps"
	"os"
	"testing"

	"github.com/zalando/go-keyring"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/tracker"
	"werkbaum/internal/tracker/trackertest"
	"werkbaum/test/expect"
)

// The tests must not touch the keyring of whoever runs them. make interop uses a real one.
func TestMain(m *testing.M) {
	keyring.MockInit()
	os.Exit(m.Run())
}

type settings map[string]string

func (s settings) All() (map[string]string, error) { return s, nil }

func (s settings) Set(values map[string]string) error {
	maps.Copy(s, values)
	return nil
}

func account(t testing.TB, kind, address string) tracker.Account {
	t.Helper()
	account, err := tracker.NewAccount(kind, address, "")
	expect.NoError(t, err)
	return account
}

func credentials(kind string) tracker.Credentials {
	if kind == "taiga" {
		return tracker.Credentials{User: trackertest.User, Secret: trackertest.Password}
	}
	return tracker.Credentials{Secret: trackertest.Token + "\n"}
}

func signIn(t testing.TB, kind string, server *trackertest.Server) tracker.Sites {
	t.Helper()
	accounts := &tracker.Accounts{Profile: settings{}}
	expect.NoError(t, accounts.SignIn(t.Context(), account(t, kind, server.URL), credentials(kind)))
	sites, err := accounts.Sites()
	expect.NoError(t, err)
	return sites
}

func compare(t testing.TB, sites tracker.Sites, text string) []tracker.Pair {
	t.Helper()
	tree := notation.Parse(text)
	answers, err := sites.Fetch(t.Context(), sites.Links(tree), nil)
	expect.NoError(t, err)
	return sites.Compare(tree, answers)
}

func differing(pairs []tracker.Pair) (names []string) {
	for _, pair := range pairs {
		if pair.Differs {
			names = append(names, pair.Ref.String())
		}
	}
	return names
}

func linksIn(sites tracker.Sites, text string) (links []string) {
	for _, link := range sites.Links(notation.Parse(text)) {
		links = append(links, fmt.Sprint(link.Node, " ", link.Ref.Project, " ", link.Ref))
	}
	return links
}

// plan is a text that tickets are written into.
type plan struct{ text string }

func (p *plan) edit(edit func(*outline.Draft) error) error {
	d := outline.NewDraft(notation.Parse(p.text))
	err := edit(d)
	p.text = d.Text()
	return err
}

func send(t testing.TB, sites tracker.Sites, pairs []tracker.Pair) (refusals []error, err error) {
	t.Helper()
	updates, refusals, err := sites.Propose(t.Context(), pairs, nil)
	expect.NoError(t, err)
	_, err = sites.Send(t.Context(), updates, nil)
	return refusals, err
}
