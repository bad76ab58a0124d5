package tracker_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/tracker"
	"werkbaum/internal/tracker/trackertest"
	"werkbaum/test/expect"
)

// issuePlan has a node for each box, linked to the issues in turn.
func issuePlan(server *trackertest.Server, boxes string) string {
	var text strings.Builder
	for i, box := range boxes {
		fmt.Fprintf(&text, "[%c] Node %s/%s/issues/%d\n", box, server.URL, trackertest.Repository, i+1)
	}
	return text.String()
}

func TestWhichLinksNameAnIssue(t *testing.T) {
	server := trackertest.GitHub(t)
	text := strings.ReplaceAll(`A SITE/acme/move/issues/1#issuecomment-5
B SITE/acme/move/pull/2/files
C SITE/acme/move/wiki/3
D SITE/../../issues/4
E SITE/acme/a%3Fb/issues/5
F https://github.com/acme/move/issues/6
G SITE.test/acme/move/issues/7`, "SITE", server.URL)
	expect.Equal(t, linksIn(signIn(t, "github", server), text), []string{"0 acme/move acme/move#1", "1 acme/move acme/move#2"})
}

func TestComparingWithGitHubInBothDirections(t *testing.T) {
	var issues []ticket
	for _, state := range strings.Fields("open open open closed closed not_planned merged") {
		issues = append(issues, ticket{Title: "A\x1b[2J\nB", State: state})
	}
	server := trackertest.GitHub(t, issues...)
	sites, text := signIn(t, "github", server), issuePlan(server, "~x-^~x ")
	pairs := compare(t, sites, text)
	expect.Equal(t, differing(pairs), []string{"acme/move#2", "acme/move#3", "acme/move#5", "acme/move#6", "acme/move#7"})
	expect.Equal(t, pairs[0].Answer.Title, "A [2J B")

	taken := plan{text}
	expect.NoError(t, taken.edit(func(d *outline.Draft) error { return tracker.Take(d, pairs) }))
	expect.Equal(t, taken.text, issuePlan(server, "~  ^x-x"))

	refusals, err := send(t, sites, pairs)
	expect.NoError(t, err)
	if len(refusals) != 1 || !errors.Is(refusals[0], tracker.ErrPullRequest) {
		t.Errorf("refused %v", refusals)
	}
	expect.Equal(t, differing(compare(t, sites, text)), []string{"acme/move#7"})
}

func TestANewIssueKeepsTheNodesFormerLink(t *testing.T) {
	server := trackertest.GitHub(t)
	site := signIn(t, "github", server)[0]
	projects, err := site.Projects(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, len(projects), trackertest.Repositories)

	p := plan{"Order fibre (S) https://example.org/offer\n"}
	order := tracker.Order{Site: site, Project: projects[0].Key, Tree: notation.Parse(p.text), Stories: []int{0}}
	_, err = new(tracker.Creator).Create(t.Context(), order, p.edit, nil)
	expect.NoError(t, err)
	node := notation.Parse(p.text).Nodes[0]
	expect.Equal(t, []string{node.URL, node.Description}, []string{server.URL + "/acme/move/issues/1", "https://example.org/offer"})
	expect.Equal(t, server.Summary(), []string{"Order fibre: open"})
}

func BenchmarkCompare200(b *testing.B) {
	server := trackertest.GitHub(b, make([]ticket, 200)...)
	sites, text := signIn(b, "github", server), issuePlan(server, strings.Repeat(" ", 200))
	server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		time.Sleep(50 * time.Millisecond)
		next.ServeHTTP(w, r)
	})
	for b.Loop() {
		expect.Equal(b, len(differing(compare(b, sites, text))), 200)
	}
}
