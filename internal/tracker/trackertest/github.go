package trackertest

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"testing"
)

// Repositories is how many the user has on the stand-in for GitHub.
const Repositories = 230

// GitHub starts a stand-in for GitHub Enterprise Server, whose API is under /api/v3.
func GitHub(t testing.TB, issues ...Ticket) *Server {
	return start(t, issues, func(s *Server, routes *http.ServeMux) {
		const issuesPath = "/api/v3/repos/" + Repository + "/issues"
		routes.HandleFunc("GET /api/v3/user", func(w http.ResponseWriter, _ *http.Request) {
			Answer(w, http.StatusOK, object{"login": User})
		})
		routes.HandleFunc("GET /api/v3/user/repos", listRepositories)
		routes.HandleFunc("GET "+issuesPath, func(w http.ResponseWriter, _ *http.Request) {
			newestFirst := []object{}
			for number := len(s.tickets); number > 0; number-- {
				newestFirst = append(newestFirst, s.issue(number))
			}
			Answer(w, http.StatusOK, newestFirst)
		})
		routes.HandleFunc("POST "+issuesPath, func(w http.ResponseWriter, r *http.Request) {
			Answer(w, http.StatusCreated, s.issue(s.add(Ticket{Title: bodyOf[map[string]string](r)["title"], State: "open"})))
		})
		routes.HandleFunc(issuesPath+"/{number}", s.serveIssue)
	})
}

func listRepositories(w http.ResponseWriter, r *http.Request) {
	size, _ := strconv.Atoi(r.FormValue("per_page"))
	page, _ := strconv.Atoi(r.FormValue("page"))
	size, page = min(cmp.Or(size, 30), 100), max(page, 1)
	listed := []object{}
	for i := (page - 1) * size; i < min(page*size, Repositories); i++ {
		listed = append(listed, object{"full_name": fmt.Sprint("acme/site-", i), "has_issues": true})
		if i == 0 {
			listed[0]["full_name"] = Repository
		}
	}
	if page*size < Repositories {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?page=%d>; rel="next"`, r.Host, r.URL.Path, page+1))
	}
	Answer(w, http.StatusOK, listed)
}

func (s *Server) serveIssue(w http.ResponseWriter, r *http.Request) {
	number := s.number(r.PathValue("number"), 0)
	if number == 0 {
		Answer(w, http.StatusNotFound, object{"message": "Not Found"})
		return
	}
	if r.Method == http.MethodPatch {
		body := bodyOf[map[string]string](r)
		if s.setState(number, body["state"]); body["state_reason"] == "not_planned" {
			s.setState(number, "not_planned")
		}
	}
	Answer(w, http.StatusOK, s.issue(number))
}

func (s *Server) issue(number int) object {
	ticket := s.tickets[number-1]
	issue := object{"number": number, "title": ticket.Title, "state": "closed", "state_reason": nil, "assignee": nil, "created_at": ticket.created}
	switch ticket.State {
	case "open":
		issue["state"] = "open"
	case "closed":
		issue["state_reason"] = "completed"
	case "not_planned":
		issue["state_reason"] = "not_planned"
	case "merged":
		issue["pull_request"] = object{"merged_at": "2026-12-01T10:00:00Z"}
	}
	if ticket.Assignee != "" {
		issue["assignee"] = object{"login": ticket.Assignee}
	}
	return issue
}
