// Package trackertest runs stand-ins for Taiga and GitHub on loopback. They
// follow those programs' API documentation, as far as we use it.
package trackertest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"
)

// What the stand-ins accept.
const (
	Token    = "stand-in-token-5f1c"
	User     = "lead"
	Password = "open sesame"
	// Project is the Taiga project that has the tickets, and Repository GitHub's.
	Project    = "move"
	Repository = "acme/move"
)

// Ticket is a story, a task or an issue. Its number is its place in the list, from 1.
type Ticket struct {
	Title    string
	State    string // Taiga's status; or open, closed, not_planned or merged
	Assignee string
	Story    int // makes it a task of the story with that number
	version  int
	created  time.Time
}

// Fault stands between the network and the stand-in, which is next.
type Fault func(w http.ResponseWriter, r *http.Request, next http.Handler)

// Server is a stand-in that ends with the test.
type Server struct {
	URL string

	mutex    sync.Mutex
	tickets  []Ticket
	fault    Fault
	requests int
}

func start(t testing.TB, tickets []Ticket, route func(*Server, *http.ServeMux)) *Server {
	s, routes := &Server{tickets: tickets}, http.NewServeMux()
	route(s, routes)
	guarded := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if r.URL.Path != "/api/v1/auth" && r.Header.Get("Authorization") != "Bearer "+Token {
			Answer(w, http.StatusUnauthorized, object{"message": "Bad credentials", "detail": "Given token not valid"})
			return
		}
		routes.ServeHTTP(w, r)
	})
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		fault := s.fault
		s.requests++
		s.mutex.Unlock()
		if fault != nil {
			fault(w, r, guarded)
		} else {
			guarded(w, r)
		}
	}))
	t.Cleanup(web.Close)
	s.URL = web.URL
	return s
}

// Inject puts a fault in the way of all later requests; nil removes it.
func (s *Server) Inject(fault Fault) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.fault = fault
}

// Requests counts those that have arrived.
func (s *Server) Requests() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.requests
}

// Summary lists the tickets as "title: state".
func (s *Server) Summary() (lines []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, ticket := range s.tickets {
		lines = append(lines, ticket.Title+": "+ticket.State)
	}
	return lines
}

// SetState changes a ticket as a colleague would.
func (s *Server) SetState(number int, state string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.setState(number, state)
}

func (s *Server) setState(number int, state string) {
	s.tickets[number-1].State = state
	s.tickets[number-1].version++
}

func (s *Server) add(ticket Ticket) (number int) {
	ticket.created = time.Now()
	s.tickets = append(s.tickets, ticket)
	return len(s.tickets)
}

// number returns 0 unless the digits, less an offset, are a ticket's number.
func (s *Server) number(digits string, offset int) int {
	number, _ := strconv.Atoi(digits)
	if number -= offset; number < 1 || number > len(s.tickets) {
		return 0
	}
	return number
}

type object = map[string]any

// Answer writes JSON.
func Answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

func bodyOf[T any](r *http.Request) (body T) {
	_ = json.NewDecoder(r.Body).Decode(&body) // What is missing is refused as such.
	return body
}
