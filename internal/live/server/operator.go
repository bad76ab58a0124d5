package server

// A running server holds its data file alone, so backup and erase ask it. It
// listens for them on a loopback port of its own, which no proxy passes on, and
// writes that port and a secret into a file that only its owner can read.

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"
)

const operatorName = "operator.json"

// operatorAccess is the content of that file.
type operatorAccess struct {
	Port   int    `json:"port"`
	Secret string `json:"secret"`
}

func (a operatorAccess) authorization() string { return "Bearer " + a.Secret }

func (s *Server) listenForOperator() (stop func() error, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	access := operatorAccess{listener.Addr().(*net.TCPAddr).Port, rand.Text()}
	path := filepath.Join(s.dir, operatorName)
	data, _ := json.Marshal(access) // a number and a string always can be
	_ = os.Remove(path)             // A killed server leaves its own, and a copied one may be readable by all.
	if err := os.WriteFile(path, data, 0o600); err != nil {
		// On a full disk the documents can still be read.
		s.options.Log.Printf("backup and erase cannot reach this server: %v", err)
		return listener.Close, nil
	}
	web := &http.Server{Handler: s.operatorRoutes(access), ErrorLog: s.options.Log, ReadHeaderTimeout: 10 * time.Second}
	go web.Serve(listener) //nolint:errcheck // it ends only by Close
	return func() error {
		_ = os.Remove(path) // Its secret is worth nothing now.
		return web.Close()
	}, nil
}

func (s *Server) operatorRoutes(access operatorAccess) http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /data", func(w http.ResponseWriter, _ *http.Request) {
		if s.db.viewFile(copyTo(impatient{w})) != nil {
			panic(http.ErrAbortHandler) // part of the file must not pass for the whole
		}
	})
	routes.HandleFunc("DELETE /documents/{id}", func(w http.ResponseWriter, r *http.Request) {
		id, err := documentID(r)
		if err == nil {
			err = s.db.erase(id)
		}
		if err != nil {
			s.fail(w, r, err)
			return
		}
		s.feeds.wake(id)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte(access.authorization())) != 1 {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		routes.ServeHTTP(w, r)
	})
}

// impatient gives up on a backup that has stalled. Its transaction keeps the
// data file from growing, and so would in the end hold up every request.
type impatient struct{ http.ResponseWriter }

func (w impatient) Write(data []byte) (int, error) {
	const patience = 20 * time.Second
	if err := http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(patience)); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(data)
}

// askRunningServer sends a request to the server that holds dir, and copies its answer.
func askRunningServer(ctx context.Context, dir, method, path string, to io.Writer) error {
	var access operatorAccess
	data, err := os.ReadFile(filepath.Join(dir, operatorName))
	if err == nil {
		err = json.Unmarshal(data, &access)
	}
	if err != nil {
		return fmt.Errorf("the server on %s cannot be reached; stop it, and try again: %w", dir, err)
	}
	request, err := http.NewRequestWithContext(ctx, method, fmt.Sprintf("http://127.0.0.1:%d%s", access.Port, path), nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", access.authorization())
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return fmt.Errorf("the server on %s does not answer: %w", dir, err)
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		_, err = io.Copy(to, response.Body)
		return err
	case http.StatusNotFound:
		return errUnknown
	}
	return errors.New("the server could not do it, and its log says why")
}
