package server

import (
	"encoding/json"
	"errors"
	"net/http"

	"werkbaum/internal/live"
)

// A refusal says how to answer it.
type refusal interface {
	error
	answer(w http.ResponseWriter, r *http.Request)
}

// problem is the protocol's error. Its titles are German, as in the web editor's backend.
type problem struct {
	Status   int    `json:"status"`
	Title    string `json:"title"`
	Detail   string `json:"detail"`
	Instance string `json:"instance"`
}

var (
	errUnknown = notFound("There is no such document.")
	errDeleted = problem{Status: http.StatusNotFound, Title: "Dokument gelöscht", Detail: "The document was deleted. It can be restored."}
	// These two are the operator's to mend, so they are logged as well.
	errDamagedDocument = failure(http.StatusInternalServerError, "A document is damaged in the server's data. Restore an earlier version or a backup.")
	errOverQuota       = failure(http.StatusInsufficientStorage, "The server's data has reached its quota. Its operator can raise --quota or erase documents.")
)

func invalid(detail string) problem {
	return problem{Status: http.StatusBadRequest, Title: "Ungültige Anfrage", Detail: detail}
}

func notFound(detail string) problem {
	return problem{Status: http.StatusNotFound, Title: "Dokument nicht gefunden", Detail: detail}
}

func conflict(detail string) problem {
	return problem{Status: http.StatusConflict, Title: "Konflikt", Detail: detail}
}

func inapplicable(detail string) problem {
	return problem{Status: http.StatusUnprocessableEntity, Title: "Diff nicht anwendbar", Detail: detail}
}

// failure is a problem for which the protocol has no title.
func failure(status int, detail string) problem {
	return problem{Status: status, Title: http.StatusText(status), Detail: detail}
}

func (p problem) Error() string { return p.Detail }

func (p problem) answer(w http.ResponseWriter, r *http.Request) {
	p.Instance = r.URL.EscapedPath()
	send(w, p.Status, "application/problem+json", p)
}

// collision refuses a patch with a body of its own.
type collision live.Collided

func (collision) Error() string { return "the patch collides with another" }

func (c collision) answer(w http.ResponseWriter, _ *http.Request) {
	send(w, http.StatusConflict, jsonType, live.Collided(c))
}

const jsonType = "application/json"

func send(w http.ResponseWriter, status int, contentType string, body any) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

// fail answers an error. The log gets the route's pattern, never the path.
func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	refused, ok := errors.AsType[refusal](err)
	if !ok || errors.Is(err, errDamagedDocument) || errors.Is(err, errOverQuota) {
		s.options.Log.Printf("%s: %v", r.Pattern, err)
	}
	if !ok {
		refused = failure(http.StatusInternalServerError, "The server could not read or write its data.")
	}
	refused.answer(w, r)
}

// sendArray writes item by item, since each holds a whole text. Reading an item
// has ended before it is written, so a slow client holds no transaction.
// Damaged items are left out, so that the sound ones can still be reached.
func sendArray[K, V any](s *Server, w http.ResponseWriter, r *http.Request, keys []K, read func(K) (V, error)) {
	w.Header().Set("Content-Type", jsonType)
	written, separator := []byte("["), ""
	for _, key := range keys {
		item, err := read(key)
		if errors.Is(err, errDamagedDocument) {
			s.options.Log.Printf("%s: %v", r.Pattern, err)
		}
		if _, gone := errors.AsType[refusal](err); gone {
			continue
		}
		encoded, marshalErr := json.Marshal(item)
		if err = errors.Join(err, marshalErr); err != nil {
			s.options.Log.Printf("%s: %v", r.Pattern, err)
			panic(http.ErrAbortHandler) // part of an array must not pass for the whole
		}
		if _, err := w.Write(append(append(written, separator...), encoded...)); err != nil {
			return
		}
		written, separator = nil, ","
	}
	_, _ = w.Write(append(written, "]\n"...)) // it fails only if the client has gone
}
