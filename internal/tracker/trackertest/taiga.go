package trackertest

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
)

const (
	// TaigaProjects is how many the user is a member of.
	TaigaProjects = 45
	taigaPageSize = 30
	projectID     = 7
	// A ticket's id is its number and this, so that taking one for the other shows.
	idOffset = 1000
)

var taigaMissing = object{"_error_message": "No object matches the given query.", "_error_type": "taiga.base.exceptions.NotFound"}

// taigaSort is stories or tasks, with their stock statuses.
type taigaSort struct {
	*Server
	tasks    bool
	statuses []string
}

// Taiga starts a stand-in for Taiga.
func Taiga(t testing.TB, tickets ...Ticket) *Server {
	return start(t, tickets, func(s *Server, routes *http.ServeMux) {
		routes.HandleFunc("POST /api/v1/auth", taigaSignIn)
		routes.HandleFunc("GET /api/v1/users/me", func(w http.ResponseWriter, _ *http.Request) {
			Answer(w, http.StatusOK, object{"id": 5})
		})
		routes.HandleFunc("GET /api/v1/projects", func(w http.ResponseWriter, r *http.Request) {
			projects := []object{{"id": projectID, "slug": Project, "name": "Office move"}}
			for i := 1; i < TaigaProjects && r.FormValue("member") == "5"; i++ {
				projects = append(projects, object{"id": projectID + i, "slug": fmt.Sprint("site-", i), "name": fmt.Sprint("Site ", i)})
			}
			taigaList(w, r, projects)
		})
		routes.HandleFunc("GET /api/v1/projects/by_slug", func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("slug") != Project {
				Answer(w, http.StatusNotFound, taigaMissing)
				return
			}
			Answer(w, http.StatusOK, object{"id": projectID})
		})
		taigaSort{s, false, []string{"New", "Ready", "In progress", "Ready for test", "Done", "Archived"}}.route(routes, "userstories", "userstory")
		taigaSort{s, true, []string{"New", "In progress", "Ready for test", "Closed", "Needs Info"}}.route(routes, "tasks", "task")
	})
}

func taigaSignIn(w http.ResponseWriter, r *http.Request) {
	body := bodyOf[map[string]string](r)
	if body["type"] != "normal" || body["username"] != User || body["password"] != Password {
		Answer(w, http.StatusBadRequest, object{"_error_message": "Username or password does not match."})
		return
	}
	Answer(w, http.StatusOK, object{"auth_token": Token, "id": 5})
}

// taigaList gives only the first page, unless paging is turned off.
func taigaList(w http.ResponseWriter, r *http.Request, items []object) {
	if r.Header.Get("x-disable-pagination") == "" {
		w.Header().Set("x-paginated", "true")
		items = items[:min(len(items), taigaPageSize)]
	}
	Answer(w, http.StatusOK, items)
}

func (s taigaSort) route(routes *http.ServeMux, plural, singular string) {
	path := "/api/v1/" + plural
	routes.HandleFunc("GET /api/v1/"+singular+"-statuses", func(w http.ResponseWriter, r *http.Request) {
		var statuses []object
		for id, name := range s.statuses {
			statuses = append(statuses, object{"id": id, "name": name, "is_closed": isClosed(name)})
		}
		taigaList(w, r, statuses)
	})
	routes.HandleFunc("GET "+path+"/by_ref", func(w http.ResponseWriter, r *http.Request) {
		if number := s.number(r.FormValue("ref"), 0); s.has(number) && r.FormValue("project") == fmt.Sprint(projectID) {
			Answer(w, http.StatusOK, s.detail(number))
			return
		}
		Answer(w, http.StatusNotFound, taigaMissing)
	})
	routes.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
		listed := []object{}
		for i, ticket := range s.tickets {
			if s.has(i+1) && ticket.Story == s.number(r.FormValue("user_story"), idOffset) {
				listed = append(listed, s.detail(i+1))
			}
		}
		taigaList(w, r, listed)
	})
	routes.HandleFunc("POST "+path, s.create)
	routes.HandleFunc("PATCH "+path+"/{id}", s.update)
}

func isClosed(status string) bool {
	return slices.Contains([]string{"Done", "Archived", "Closed"}, status)
}

func (s taigaSort) has(number int) bool {
	return number > 0 && (s.tickets[number-1].Story != 0) == s.tasks
}

func (s taigaSort) create(w http.ResponseWriter, r *http.Request) {
	body := bodyOf[struct {
		Project int
		Subject string
		Story   int `json:"user_story"`
	}](r)
	story := s.number(fmt.Sprint(body.Story), idOffset)
	if body.Project != projectID || body.Subject == "" || (story != 0) != s.tasks {
		Answer(w, http.StatusBadRequest, object{"_error_message": "Invalid project, subject or user story."})
		return
	}
	Answer(w, http.StatusCreated, s.detail(s.add(Ticket{Title: body.Subject, State: "New", Story: story})))
}

func (s taigaSort) update(w http.ResponseWriter, r *http.Request) {
	body := bodyOf[struct{ Status, Version int }](r)
	switch number := s.number(r.PathValue("id"), idOffset); {
	case !s.has(number):
		Answer(w, http.StatusNotFound, taigaMissing)
	case body.Version != s.tickets[number-1].version+1:
		Answer(w, http.StatusBadRequest, object{"version": "The version doesn't match with the current one"})
	default:
		s.setState(number, s.statuses[body.Status])
		Answer(w, http.StatusOK, s.detail(number))
	}
}

func (s taigaSort) detail(number int) object {
	ticket := s.tickets[number-1]
	detail := object{
		"id": number + idOffset, "ref": number, "version": ticket.version + 1, "subject": ticket.Title, "created_date": ticket.created,
		"status_extra_info": object{"name": ticket.State, "is_closed": isClosed(ticket.State)}, "assigned_to_extra_info": nil,
	}
	if ticket.Assignee != "" {
		detail["assigned_to_extra_info"] = object{"full_name_display": ticket.Assignee}
	}
	return detail
}
