// Package tracker compares the nodes of a plan with their tickets in Taiga,
// GitHub and Gitea. It changes neither side unless it is told to.
//
// A new tracker is one file that implements Tracker, and one row in Kinds.
package tracker

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
)

// Tracker is one site to which the user has signed in. Any goroutine may use it.
type Tracker interface {
	// SignIn checks the credentials, and returns the token for later requests.
	SignIn(context.Context, Credentials) (token string, err error)
	// Links finds the nodes that name a ticket on this site. It makes no request.
	Links(*notation.Tree) []Link
	// ProjectAt is the project in which a bare number on a node would name a ticket, or "".
	ProjectAt(tree *notation.Tree, node int) string
	// WriteLink makes a node name a ticket.
	WriteLink(d *outline.Draft, node int, ref Ref) error
	// Parse reads what a user typed for a ticket. It returns what that may mean, the likeliest first.
	Parse(text, project string) []Ref

	Projects(context.Context) ([]Project, error)
	Get(context.Context, Ref) (Ticket, error)
	// Newest lists the latest tickets of the sort that the request would make.
	Newest(context.Context, Request) ([]Ticket, error)
	Create(context.Context, Request) (Ticket, error)
	// Propose tells what Send would do to make a ticket agree with a box.
	Propose(context.Context, Ticket, notation.Status) (Update, error)
	Send(context.Context, Update) (Ticket, error)
}

// Kind is a program that keeps tickets.
type Kind struct {
	Name  string // on the command line
	Title string
	// Home is the address that most of its users have, if there is one.
	Home string
	// Password tells that one signs in with a name and a password, and not with a token.
	Password bool
	// Tasks tells that a ticket can have others below it.
	Tasks bool
	// locate turns what a user typed into the addresses of the API and the pages.
	locate  func(address string) (api, web string)
	connect func(*client) Tracker
}

// Kinds lists the trackers that we speak to.
var Kinds = []Kind{
	{Name: "taiga", Title: "Taiga", Home: taigaHome, Password: true, Tasks: true, locate: locateTaiga, connect: newTaiga},
	{Name: "github", Title: "GitHub", Home: gitHubHome, locate: locateGitHub, connect: newGitHub},
	{Name: "gitea", Title: "Gitea, Forgejo", locate: locateGitea, connect: newGitea},
}

// KindNames lists the names of the trackers, for help and messages.
func KindNames() string {
	var names []string
	for _, kind := range Kinds {
		names = append(names, kind.Name)
	}
	return strings.Join(names, ", ")
}

// Credentials are what a user signs in with.
type Credentials struct {
	User   string
	Secret string // the password or the token
	LDAP   bool
}

// Project is where tickets are made: a Taiga project or a repository.
type Project struct{ Key, Name string }

// Sort tells what a ticket is.
type Sort uint8

// The sorts of ticket.
const (
	Issue Sort = iota // or a pull request, which shares its numbers
	Story
	Task
)

// Ref names a ticket.
type Ref struct {
	Site    string // the Account's Web
	Project string
	Sort    Sort
	Number  int
}

// String is the ticket's name as its tracker writes it.
func (r Ref) String() string {
	if r.Sort == Issue {
		return r.Project + r.Short()
	}
	return r.Short()
}

// Short is the ticket's name within its project.
func (r Ref) Short() string {
	switch r.Sort {
	case Story:
		return fmt.Sprint("US-", r.Number)
	case Task:
		return fmt.Sprint("T-", r.Number)
	}
	return fmt.Sprint("#", r.Number)
}

// Link is a node that names a ticket.
type Link struct {
	Node int
	Ref  Ref
}

// Ticket is what a tracker said of a ticket. Its words are the tracker's, and only ever text.
type Ticket struct {
	Ref      Ref
	Title    string
	State    string
	Assignee string
	Created  time.Time
	// Page is where a browser shows it. It is always on the site that the user signed in to.
	Page string
	// Box is what a node gets when the ticket's side is taken.
	Box notation.Status

	differing   []notation.Status
	id, version int
	pullRequest bool
}

// Differs reports whether a node's own box says something else than the ticket.
func (t Ticket) Differs(box notation.Status) bool { return slices.Contains(t.differing, box) }

func allBoxesBut(agreeing ...notation.Status) (boxes []notation.Status) {
	for box := notation.StatusNone; box <= notation.StatusDiscarded; box++ {
		if !slices.Contains(agreeing, box) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// Request describes a ticket to make.
type Request struct {
	Project string
	Title   string
	// Story makes it a task of that story, unless it is zero.
	Story Ref
}

// Update is a change of a ticket's state that has not been sent yet.
type Update struct {
	Ticket Ticket // as the user was shown it
	State  string // what it will be
	body   map[string]any
}
