// Package server keeps shared documents, for this program and for the web editor.
//
// It answers a write only once that is durable. A document's address is its
// only credential, so nothing here logs a path or an id.
package server

import (
	"context"
	"errors"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/jonboulle/clockwork"

	"werkbaum/internal/guide"
	"werkbaum/internal/live"
)

// shutdownGrace is how long requests may take to finish when the server stops.
const shutdownGrace = 5 * time.Second

// Options are a server's settings.
type Options struct {
	Version  string
	Password string   // opens the list of documents; without one it stays closed
	Origins  []string // the web pages that may create documents, from ParseOrigin
	Quota    int64    // the most that the data may take, in bytes; 0 for no limit
	Clock    clockwork.Clock
	Log      *log.Logger
}

// Server is an http.Handler on a data directory.
type Server struct {
	options   Options
	dir       string
	db        *database
	routes    *http.ServeMux
	feeds     feeds
	pages     pageCache
	creations quota
	door      doorkeeper
	stopping  chan struct{}
}

// Open takes the data in dir, which it creates if need be.
func Open(dir string, options Options) (*Server, error) {
	file, err := openFile(dir, options.Log)
	if err != nil {
		return nil, err
	}
	s := &Server{options: options, dir: dir, db: newDatabase(file, options.Quota), routes: http.NewServeMux(), stopping: make(chan struct{})}
	s.feeds.waiting = map[uuid.UUID]map[chan struct{}]bool{}
	s.pages.drawing = make(chan struct{}, 1)
	s.routes.HandleFunc("GET /{$}", s.front)
	s.routes.HandleFunc("GET /llms.md", page("text/markdown", guide.Text))
	s.routes.HandleFunc("GET /llms.txt", page("text/plain", modelIndex))
	s.route(http.MethodGet, live.ReadPath+"{id}", s.readOnly)
	s.route(http.MethodGet, "/info", s.info)
	s.route(http.MethodGet, "/documents", s.list)
	s.route(http.MethodPost, "/documents", s.create)
	s.routeDocument(http.MethodGet, "", s.get)
	s.routeDocument(http.MethodPut, "", s.replace)
	s.routeDocument(http.MethodDelete, "", s.remove)
	s.routeDocument(http.MethodPatch, "/content", s.patch)
	s.routeDocument(http.MethodPatch, "/title", s.rename)
	s.routeDocument(http.MethodGet, "/changes", s.changes)
	s.routeDocument(http.MethodGet, "/history", s.history)
	s.routeDocument(http.MethodPost, "/restore", s.restore)
	return s, nil
}

// Close releases the data file.
func (s *Server) Close() error { return s.db.close() }

// Serve answers on the listener until ctx ends. It then releases the requests
// that wait for changes, and lets the others finish. Call it once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	stopOperator, err := s.listenForOperator()
	if err != nil {
		return err
	}
	return errors.Join(s.serve(ctx, listener), stopOperator())
}

func (s *Server) serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler: s, ErrorLog: s.options.Log, MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute,
		WriteTimeout: 2 * time.Minute, IdleTimeout: 2 * time.Minute,
	}
	web.RegisterOnShutdown(func() { close(s.stopping) })
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, web.Close())
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if web.Shutdown(grace) != nil {
		return web.Close()
	}
	return nil
}

// ServeHTTP answers one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if preflight := allowCORS(w, r); preflight {
		return
	}
	if err := s.checkCredentials(w, r); err != nil {
		s.fail(w, r, err)
		return
	}
	s.routes.ServeHTTP(w, r)
}

func (s *Server) route(method, path string, handle func(http.ResponseWriter, *http.Request) error) {
	s.routes.HandleFunc(method+" "+live.APIPath+path, func(w http.ResponseWriter, r *http.Request) {
		if err := handle(w, r); err != nil {
			s.fail(w, r, err)
		}
	})
}

func (s *Server) routeDocument(method, path string, handle func(http.ResponseWriter, *http.Request, uuid.UUID) error) {
	s.route(method, "/documents/{id}"+path, func(w http.ResponseWriter, r *http.Request) error {
		id, err := documentID(r)
		if err != nil {
			return err
		}
		return handle(w, r, id)
	})
}

func (s *Server) info(w http.ResponseWriter, _ *http.Request) error {
	send(w, http.StatusOK, jsonType, live.Info{Name: live.ServerName, Version: s.options.Version})
	return nil
}
