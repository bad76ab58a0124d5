package tracker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plain"
)

const (
	gitHubHome = "https://github.com"
	gitHubAPI  = "https://api.github.com"
	maxPages   = 100
)

// forge is GitHub or Gitea, whose calls for issues are nearly the same.
// A node names its ticket by its link.
type forge struct {
	*client
	pageSize string // the query for the largest page
	// reasons tells that a closed issue says whether it was done or dropped.
	reasons bool
}

func newGitHub(c *client) Tracker { return forge{c, "per_page=100", true} }
func newGitea(c *client) Tracker  { return forge{c, "limit=50", false} }

func locateGitHub(address string) (api, web string) {
	if address == gitHubHome || address == gitHubAPI {
		return gitHubAPI, gitHubHome
	}
	web = strings.TrimSuffix(address, "/api/v3")
	return web + "/api/v3", web
}

func locateGitea(address string) (api, web string) { return address + "/api/v1", address }

func (f forge) SignIn(ctx context.Context, credentials Credentials) (string, error) {
	var user struct{ Login string }
	_, err := f.do(ctx, get("/user"), &user)
	switch {
	case errors.Is(err, ErrSignedOut):
		return "", &Error{Subject: f.Host(), Err: ErrWrongPassword}
	case errors.Is(err, ErrMissing), err == nil && user.Login == "":
		return "", &Error{Subject: f.Host(), Err: ErrNotTracker}
	}
	return credentials.Secret, err
}

// A repository's name becomes part of a request's path, so it must stay two plain segments.
var repositoryName = regexp.MustCompile(`^[\w.-]*[\w-][\w.-]*/[\w.-]*[\w-][\w.-]*$`)

func (f forge) ref(repository, number string) (Ref, bool) {
	parsed, err := strconv.ParseUint(number, 10, 31)
	return Ref{f.Web, repository, Issue, int(parsed)}, err == nil && parsed > 0 && repositoryName.MatchString(repository)
}

func (f forge) refAt(link string) (Ref, bool) {
	path := f.pathBelow(link)
	if len(path) < 4 || !slices.Contains([]string{"issues", "pull", "pulls"}, path[2]) {
		return Ref{}, false
	}
	return f.ref(path[0]+"/"+path[1], path[3])
}

func (f forge) Links(tree *notation.Tree) (links []Link) {
	for node := range tree.Nodes {
		if link := tree.Nodes[node].URL; link != "" {
			if ref, ok := f.refAt(link); ok {
				links = append(links, Link{node, ref})
			}
		}
	}
	return links
}

// ProjectAt finds none, since a node names an issue by its whole address.
func (forge) ProjectAt(*notation.Tree, int) string { return "" }

// page also serves for a pull request, to which both programs redirect.
func (f forge) page(ref Ref) string {
	return fmt.Sprintf("%s/%s/issues/%d", f.Web, ref.Project, ref.Number)
}

// WriteLink moves the node's former link into its description, since a node has only one.
func (f forge) WriteLink(d *outline.Draft, node int, ref Ref) error {
	fields, have := []outline.Field{outline.Link(f.page(ref))}, d.Tree().Nodes[node]
	if have.URL != "" {
		fields = append(fields, outline.Description(strings.TrimSpace(have.Description+"\n"+have.URL)))
	}
	return d.Set([]int{node}, fields...)
}

func (f forge) Parse(text, project string) []Ref {
	ref, ok := f.refAt(text)
	if !ok {
		repository, number, named := strings.Cut(text, "#")
		if !named {
			repository, number = "", text
		}
		ref, ok = f.ref(cmp.Or(repository, project), number)
	}
	if !ok {
		return nil
	}
	return []Ref{ref}
}

// Projects counts the pages itself, since the link to the next could name any host.
func (f forge) Projects(ctx context.Context) (projects []Project, err error) {
	for page, more := 1, true; more && page <= maxPages; page++ {
		var repositories []struct {
			Name      string `json:"full_name"`
			HasIssues bool   `json:"has_issues"`
			Archived  bool
		}
		header, err := f.do(ctx, get("/user/repos?%s&page=%d", f.pageSize, page), &repositories)
		if err != nil {
			return nil, err
		}
		for _, repository := range repositories {
			if repository.HasIssues && !repository.Archived && repositoryName.MatchString(repository.Name) {
				projects = append(projects, Project{repository.Name, repository.Name})
			}
		}
		more = strings.Contains(header.Get("Link"), `rel="next"`)
	}
	return projects, nil
}

type forgeIssue struct {
	Number      int
	Title       string
	State       string
	Reason      string    `json:"state_reason"`
	Created     time.Time `json:"created_at"`
	Assignee    struct{ Login string }
	PullRequest *struct {
		MergedAt *time.Time `json:"merged_at"`
	} `json:"pull_request"`
}

// The states of an issue, as Ticket.State and Update.State give them.
const (
	StateOpen       = "open"
	StateClosed     = "closed"
	StateMerged     = "merged"
	StateNotPlanned = "not planned"
)

var closedBoxes = []notation.Status{notation.StatusDone, notation.StatusProduction, notation.StatusDiscarded}

func (f forge) ticket(repository string, issue forgeIssue) Ticket {
	ref := Ref{f.Web, repository, Issue, issue.Number}
	ticket := Ticket{
		Ref: ref, Title: plain.OneLine(issue.Title), Assignee: plain.OneLine(issue.Assignee.Login), Created: issue.Created, Page: f.page(ref),
		State: StateClosed, Box: notation.StatusDone, differing: allBoxesBut(notation.StatusDone, notation.StatusProduction),
		pullRequest: issue.PullRequest != nil,
	}
	switch {
	case issue.State != StateClosed:
		ticket.State, ticket.Box, ticket.differing = StateOpen, notation.StatusPlanned, closedBoxes
	case ticket.pullRequest && issue.PullRequest.MergedAt != nil:
		ticket.State = StateMerged
	case issue.Reason == "not_planned":
		ticket.State, ticket.Box, ticket.differing = StateNotPlanned, notation.StatusDiscarded, allBoxesBut(notation.StatusDiscarded)
	case !f.reasons || ticket.pullRequest:
		// It may have been dropped, and there is no way to say so.
		ticket.differing = allBoxesBut(closedBoxes...)
	}
	return ticket
}

// issue makes a call that answers with one.
func (f forge) issue(ctx context.Context, repository string, request call) (Ticket, error) {
	var issue forgeIssue
	if _, err := f.do(ctx, request, &issue); err != nil {
		return Ticket{}, err
	}
	if issue.Number == 0 || issue.State == "" {
		return Ticket{}, &Error{Subject: f.Host(), Err: ErrNotTracker}
	}
	return f.ticket(repository, issue), nil
}

// known keeps the name that the plan has for a ticket, although it may have moved to another repository.
func (f forge) known(ctx context.Context, ref Ref, method string, body any) (Ticket, error) {
	ticket, err := f.issue(ctx, ref.Project, call{method: method, path: fmt.Sprintf("/repos/%s/issues/%d", ref.Project, ref.Number), body: body})
	ticket.Ref, ticket.Page = ref, f.page(ref)
	return ticket, err
}

func (f forge) Get(ctx context.Context, ref Ref) (Ticket, error) {
	return f.known(ctx, ref, http.MethodGet, nil)
}

func (f forge) Newest(ctx context.Context, request Request) (tickets []Ticket, err error) {
	var issues []forgeIssue
	_, err = f.do(ctx, get("/repos/%s/issues?state=all&%s", request.Project, f.pageSize), &issues)
	for _, issue := range issues {
		if issue.PullRequest == nil {
			tickets = append(tickets, f.ticket(request.Project, issue))
		}
	}
	return tickets, err
}

func (f forge) Create(ctx context.Context, request Request) (Ticket, error) {
	path := "/repos/" + request.Project + "/issues"
	return f.issue(ctx, request.Project, call{method: http.MethodPost, path: path, body: map[string]any{"title": request.Title}})
}

func (f forge) Propose(_ context.Context, ticket Ticket, box notation.Status) (Update, error) {
	update := Update{ticket, StateClosed, map[string]any{"state": StateClosed}}
	switch {
	case ticket.pullRequest:
		return Update{}, ErrPullRequest
	case !slices.Contains(closedBoxes, box):
		update.State, update.body["state"] = StateOpen, StateOpen
	case f.reasons && box == notation.StatusDiscarded:
		update.State, update.body["state_reason"] = StateNotPlanned, "not_planned"
	case f.reasons:
		update.body["state_reason"] = "completed"
	}
	return update, nil
}

func (f forge) Send(ctx context.Context, update Update) (Ticket, error) {
	return f.known(ctx, update.Ticket.Ref, http.MethodPatch, update.body)
}
