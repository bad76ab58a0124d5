package tracker_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"werkbaum/internal/notation"
	"werkbaum/internal/tracker"
	"werkbaum/internal/tracker/trackertest"
	"werkbaum/test/expect"
)

func TestAddresses(t *testing.T) {
	for typed, want := range map[string]string{
		"github github.com":                      "https://api.github.com https://github.com",
		"github https://Code.example/api/v3/":    "https://code.example/api/v3 https://code.example",
		"taiga https://api.taiga.io/api/v1":      "https://api.taiga.io/api/v1 https://tree.taiga.io",
		"gitea localhost:3000/git":               "http://localhost:3000/git/api/v1 http://localhost:3000/git",
		"gitea https://user:secret@code.example": "https://code.example/api/v1 https://code.example",
		"gitea http://code.example":              tracker.ErrBadAddress.Error(),
		"jira https://code.example":              tracker.ErrUnknownKind.Error() + `, not "jira"`,
	} {
		kind, address, _ := strings.Cut(typed, " ")
		account, err := tracker.NewAccount(kind, address, "")
		got := account.API + " " + account.Web
		if err != nil {
			got = err.Error()
		}
		expect.Equal(t, got, want)
	}
}

func answering(status int, message string, headers ...string) trackertest.Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		trackertest.Answer(w, status, map[string]string{"message": message})
	}
}

func TestEachFailureNamesItsCauseAndEndsTheComparison(t *testing.T) {
	elsewhere := trackertest.GitHub(t)
	reset := fmt.Sprint(time.Now().Add(time.Hour).Unix())
	for want, fault := range map[string]trackertest.Fault{
		"cannot be reached":       func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) },
		"sign in again (Bad …)":   answering(401, "Bad "+trackertest.Token),
		"try again in 2 min":      answering(429, "", "Retry-After", "90"),
		"try again in 60 min":     answering(403, "", "X-Ratelimit-Remaining", "0", "X-Ratelimit-Reset", reset),
		"try again in 1 min":      answering(403, "You have exceeded a secondary rate limit."),
		"failed (502)":            answering(502, ""),
		"not a tracker's":         answering(200, "Welcome"),
		"sign in to its new addr": answering(307, "", "Location", elsewhere.URL+"/api/v3/user"),
	} {
		server := trackertest.GitHub(t, make([]ticket, 200)...)
		sites := signIn(t, "github", server)
		server.Inject(fault)
		_, err := sites.Fetch(t.Context(), sites.Links(notation.Parse(issuePlan(server, strings.Repeat("x", 200)))), nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), trackertest.Token) || server.Requests() > 40 {
			t.Errorf("want %q, got %v after %d requests", want, err, server.Requests())
		}
	}
	if elsewhere.Requests() > 0 {
		t.Error("a redirect was followed to another host")
	}
}

func TestARenamedRepositoryIsFollowedForReadingOnly(t *testing.T) {
	server := trackertest.GitHub(t, ticket{Title: "Lease", State: "open"})
	sites := signIn(t, "github", server)
	server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if moved := strings.Replace(r.URL.Path, "acme/old", trackertest.Repository, 1); moved != r.URL.Path {
			http.Redirect(w, r, moved, http.StatusMovedPermanently)
			return
		}
		next.ServeHTTP(w, r)
	})
	pairs := compare(t, sites, "[x] Lease "+server.URL+"/acme/old/issues/1")
	expect.Equal(t, differing(pairs), []string{"acme/old#1"})
	if _, err := send(t, sites, pairs); !errors.Is(err, tracker.ErrRedirect) {
		t.Errorf("a write that became a read gives %v", err)
	}
}

func TestAComparisonCanBeCancelled(t *testing.T) {
	server := trackertest.GitHub(t, ticket{})
	sites := signIn(t, "github", server)
	ctx, cancel := context.WithCancel(t.Context())
	server.Inject(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := sites.Fetch(ctx, sites.Links(notation.Parse(issuePlan(server, "x"))), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheTokenIsOnlyInTheKeyring(t *testing.T) {
	server, other := trackertest.Taiga(t), trackertest.GitHub(t, ticket{})
	profile, site := settings{}, account(t, "taiga", server.URL)
	accounts := &tracker.Accounts{Profile: profile}
	if err := accounts.SignIn(t.Context(), site, tracker.Credentials{User: "lead", Secret: "wrong"}); !errors.Is(err, tracker.ErrWrongPassword) {
		t.Errorf("a wrong password gives %v", err)
	}
	expect.NoError(t, accounts.SignIn(t.Context(), site, credentials("taiga")))
	if stored := fmt.Sprint(profile); strings.Contains(stored, trackertest.Token) || strings.Contains(stored, trackertest.Password) {
		t.Errorf("the profile holds %s", stored)
	}
	sites, err := (&tracker.Accounts{Profile: profile}).Sites()
	expect.NoError(t, err)
	if _, err := sites[0].Projects(t.Context()); err != nil || len(compare(t, sites, issuePlan(other, "x"))) > 0 || other.Requests() > 0 {
		t.Errorf("%v; %d requests to a host that the plan names", err, other.Requests())
	}

	expect.NoError(t, accounts.SignOut(site))
	sites, err = accounts.Sites()
	if _, kept := keyring.Get("Werkbaum", site.API); err != nil || len(sites) > 0 || kept == nil {
		t.Errorf("after signing out: %d sites, %v, %v", len(sites), err, kept)
	}
}

func TestWithoutAKeyringASignInLastsForTheProcess(t *testing.T) {
	keyring.MockInitWithError(errors.New("no bus"))
	t.Cleanup(keyring.MockInit)
	profile, site := settings{}, account(t, "github", trackertest.GitHub(t).URL)
	accounts := &tracker.Accounts{Profile: profile}
	err := accounts.SignIn(t.Context(), site, credentials("github"))
	sites, _ := accounts.Sites()
	if !errors.Is(err, tracker.ErrNoKeyring) || len(sites) != 1 || len(profile) > 0 {
		t.Fatalf("%v, %d sites, profile %v", err, len(sites), profile)
	}
	expect.NoError(t, accounts.SignOut(site))
	sites, _ = accounts.Sites()
	expect.Equal(t, len(sites), 0)
}
