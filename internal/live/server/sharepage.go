package server

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"werkbaum/internal/format/webpage"
	"werkbaum/internal/i18n"
	"werkbaum/internal/live"
)

// noVersion is that of a document which is deleted or was never there.
const noVersion = 0

// front shows the plan of a share link. Of the link it takes only the id: the
// host that it names is neither asked nor repeated.
func (s *Server) front(w http.ResponseWriter, r *http.Request) {
	if !strings.Contains("&"+r.URL.RawQuery, "&live=") {
		page("text/plain", frontPage)(w, r)
		return
	}
	address, _ := live.ParseAddress("?" + r.URL.RawQuery)
	id, _ := uuid.Parse(path.Base(string(address))) // no document has the nil id
	if err := s.showPlan(w, r, id); err != nil {
		s.fail(w, r, err)
	}
}

// readOnly answers the link that only reads: a browser with the page, others
// with the text. No other route knows read-only ids, so none can write with one.
func (s *Server) readOnly(w http.ResponseWriter, r *http.Request) error {
	reader, err := documentID(r)
	if err != nil {
		return err
	}
	var id uuid.UUID
	err = s.db.view(func(t tables) error {
		if !t.readers.has(reader[:]) {
			return nil
		}
		stored, err := t.readers.read(reader[:])
		copy(id[:], stored)
		return err
	})
	if err != nil {
		return err
	}
	if strings.Contains(r.Header.Get("Accept"), "text/html") {
		return s.showPlan(w, r, id)
	}
	doc, err := s.current(id)
	if err == nil {
		page("text/plain", withoutKey(doc.Content, id))(w, r)
	}
	return err
}

// withoutKey hides a document's id, since people paste a plan's link into the plan.
func withoutKey(text string, id uuid.UUID) string {
	if !strings.Contains(strings.ToLower(text), id.String()) {
		return text
	}
	return regexp.MustCompile("(?i)"+id.String()).ReplaceAllLiteralString(text, uuid.Nil.String())
}

func (s *Server) versionOf(id uuid.UUID) (version int64, err error) {
	err = s.read(id, func(d *document) error {
		if !d.deleted() {
			version = d.head.Version
		}
		return nil
	})
	if errors.Is(err, errUnknown) {
		err = nil
	}
	return version, err
}

// showPlan sends the page. With ?since= it first waits for another version than that.
func (s *Server) showPlan(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	since, err := strconv.ParseInt(r.URL.Query().Get("since"), 10, 64)
	following := err == nil
	woken, unsubscribe := s.feeds.subscribe(id)
	defer unsubscribe()
	timeout := s.options.Clock.NewTimer(live.MaxWait)
	defer timeout.Stop()
	version, err := s.versionOf(id)
	for ; err == nil && following && version == since; version, err = s.versionOf(id) {
		if !s.wokenBefore(timeout, woken, r) {
			w.WriteHeader(http.StatusNoContent)
			return nil
		}
	}
	if err != nil {
		return err
	}
	header := w.Header()
	header.Set("Content-Security-Policy", sharePolicy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Robots-Tag", "noindex, nofollow")
	header.Set("Content-Type", "text/html; charset=utf-8")
	if version != noVersion {
		packed, err := s.pages.get(r.Context(), id, version, func() (live.Document, error) { return s.current(id) })
		if err == nil {
			sendPacked(w, r, packed)
		}
		if !errors.Is(err, errUnknown) {
			return err
		}
	}
	if !following { // A page that follows asks for news, and this is news.
		w.WriteHeader(http.StatusNotFound)
	}
	_ = webpage.WriteMessage(w, i18n.T("page.gone"), webpage.Options{Served: true}) // it fails only if the client has gone
	return nil
}

var sharePolicy = webpage.Policy(true) + "; frame-ancestors 'none'"

// sendPacked ignores errors, which only say that the client has gone.
func sendPacked(w http.ResponseWriter, r *http.Request, packed []byte) {
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		_, _ = w.Write(packed)
	} else if plain, err := gzip.NewReader(bytes.NewReader(packed)); err == nil {
		_, _ = io.Copy(w, plain) // we packed it
	}
}
