package tracker

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

const (
	taigaHome = "https://tree.taiga.io"
	taigaAPI  = "https://api.taiga.io"
)

type taiga struct {
	*client
	mutex      sync.Mutex
	projectIDs map[string]int // by slug
}

func newTaiga(c *client) Tracker { return &taiga{client: c, projectIDs: map[string]int{}} }

func locateTaiga(address string) (api, web string) {
	if address == taigaHome || address == taigaAPI {
		return taigaAPI + "/api/v1", taigaHome
	}
	return address + "/api/v1", address
}

func (t *taiga) SignIn(ctx context.Context, credentials Credentials) (string, error) {
	body := map[string]string{"type": "normal", "username": credentials.User, "password": credentials.Secret}
	if credentials.LDAP {
		body["type"] = "ldap"
	}
	var answer struct {
		Token string `json:"auth_token"`
	}
	_, err := t.do(ctx, call{method: http.MethodPost, path: "/auth", body: body, anonymous: true}, &answer)
	switch {
	case errors.Is(err, ErrRefused), errors.Is(err, ErrSignedOut):
		return "", &Error{Subject: t.Host(), Err: ErrWrongPassword}
	case errors.Is(err, ErrMissing), err == nil && answer.Token == "":
		return "", &Error{Subject: t.Host(), Err: ErrNotTracker}
	}
	return answer.Token, err
}

// list gets all pages at once.
func (t *taiga) list(ctx context.Context, request call, result any) error {
	request.header = map[string]string{"x-disable-pagination": "1"}
	_, err := t.do(ctx, request, result)
	return err
}

func (t *taiga) Projects(ctx context.Context) (projects []Project, err error) {
	var user struct{ ID int }
	if _, err := t.do(ctx, get("/users/me"), &user); err != nil {
		return nil, err
	}
	var listed []struct{ Name, Slug string }
	err = t.list(ctx, get("/projects?member=%d", user.ID), &listed)
	for _, project := range listed {
		projects = append(projects, Project{project.Slug, plain.OneLine(project.Name)})
	}
	return projects, err
}

// projectID holds the mutex while it asks, so that many tickets of one project ask once.
func (t *taiga) projectID(ctx context.Context, slug string) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if id, known := t.projectIDs[slug]; known {
		return id, nil
	}
	var project struct{ ID int }
	_, err := t.do(ctx, get("/projects/by_slug?slug=%s", url.QueryEscape(slug)), &project)
	if err == nil {
		t.projectIDs[slug] = project.ID
	}
	return project.ID, err
}

var (
	taigaTickets  = map[Sort]string{Story: "/userstories", Task: "/tasks"}
	taigaStatuses = map[Sort]string{Story: "/userstory-statuses", Task: "/task-statuses"}
	taigaBoxes    = map[string]notation.Status{
		"new": notation.StatusPlanned, "in progress": notation.StatusInProgress, "ready for test": notation.StatusSkeleton,
		"done": notation.StatusDone, "archived": notation.StatusProduction,
	}
)

type taigaStatus struct {
	ID     int
	Name   string
	Closed bool `json:"is_closed"`
}

// box is StatusNone for a status that has no box.
func (s taigaStatus) box() (box notation.Status, byName bool) {
	if box, byName = taigaBoxes[strings.ToLower(plain.OneLine(s.Name))]; !byName && s.Closed {
		box = notation.StatusDone
	}
	return box, byName
}

type taigaTicket struct {
	ID, Ref, Version int
	Subject          string
	Created          time.Time   `json:"created_date"`
	Status           taigaStatus `json:"status_extra_info"`
	Assignee         struct {
		Name string `json:"full_name_display"`
	} `json:"assigned_to_extra_info"`
}

func (t *taiga) ticket(project string, sort Sort, answer taigaTicket) Ticket {
	ref := Ref{t.Web, project, sort, answer.Ref}
	ticket := Ticket{
		Ref: ref, Title: plain.OneLine(answer.Subject), State: plain.OneLine(answer.Status.Name), Assignee: plain.OneLine(answer.Assignee.Name),
		Created: answer.Created, Page: t.page(ref), id: answer.ID, version: answer.Version,
	}
	if ticket.Box, _ = answer.Status.box(); ticket.Box != notation.StatusNone {
		ticket.differing = allBoxesBut(ticket.Box)
	}
	return ticket
}

// one makes a call that answers with a ticket.
func (t *taiga) one(ctx context.Context, project string, sort Sort, request call) (Ticket, error) {
	var answer taigaTicket
	if _, err := t.do(ctx, request, &answer); err != nil {
		return Ticket{}, err
	}
	if answer.ID == 0 || answer.Ref == 0 {
		return Ticket{}, &Error{Subject: t.Host(), Err: ErrNotTracker}
	}
	return t.ticket(project, sort, answer), nil
}

func (t *taiga) Get(ctx context.Context, ref Ref) (Ticket, error) {
	project, err := t.projectID(ctx, ref.Project)
	if err != nil {
		return Ticket{}, err
	}
	return t.one(ctx, ref.Project, ref.Sort, get("%s/by_ref?project=%d&ref=%d", taigaTickets[ref.Sort], project, ref.Number))
}

// place finds the ids of a request's project and story. The story's is 0 if it makes a story.
func (t *taiga) place(ctx context.Context, request Request) (sort Sort, project, story int, err error) {
	if project, err = t.projectID(ctx, request.Project); err != nil || request.Story == (Ref{}) {
		return Story, project, 0, err
	}
	ticket, err := t.Get(ctx, request.Story)
	return Task, project, ticket.id, about(request.Story, err)
}

func (t *taiga) Newest(ctx context.Context, request Request) (tickets []Ticket, err error) {
	sort, project, story, err := t.place(ctx, request)
	if err != nil {
		return nil, err
	}
	query := get("%s?project=%d", taigaTickets[sort], project)
	if sort == Task {
		query.path += fmt.Sprint("&user_story=", story)
	}
	var listed []taigaTicket
	err = t.list(ctx, query, &listed)
	for _, answer := range listed {
		tickets = append(tickets, t.ticket(request.Project, sort, answer))
	}
	return tickets, err
}

func (t *taiga) Create(ctx context.Context, request Request) (Ticket, error) {
	sort, project, story, err := t.place(ctx, request)
	if err != nil {
		return Ticket{}, err
	}
	body := map[string]any{"project": project, "subject": request.Title}
	if sort == Task {
		body["user_story"] = story
	}
	return t.one(ctx, request.Project, sort, call{method: http.MethodPost, path: taigaTickets[sort], body: body})
}

// Propose prefers the status that has the box's name to one that is merely closed.
func (t *taiga) Propose(ctx context.Context, ticket Ticket, box notation.Status) (Update, error) {
	project, err := t.projectID(ctx, ticket.Ref.Project)
	var statuses []taigaStatus
	if err == nil {
		err = t.list(ctx, get("%s?project=%d", taigaStatuses[ticket.Ref.Sort], project), &statuses)
	}
	if err != nil {
		return Update{}, err
	}
	for _, named := range []bool{true, false} {
		for _, status := range statuses {
			if has, byName := status.box(); has == box && has != notation.StatusNone && byName == named {
				return Update{ticket, plain.OneLine(status.Name), map[string]any{"status": status.ID, "version": ticket.version}}, nil
			}
		}
	}
	return Update{}, ErrNoState
}

func (t *taiga) Send(ctx context.Context, update Update) (Ticket, error) {
	ref := update.Ticket.Ref
	path := fmt.Sprint(taigaTickets[ref.Sort], "/", update.Ticket.id)
	return t.one(ctx, ref.Project, ref.Sort, call{method: http.MethodPatch, path: path, body: update.body})
}
