package server

import (
	"cmp"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"werkbaum/internal/live"
)

// read looks at a document, deleted or not.
func (s *Server) read(id uuid.UUID, look func(*document) error) error {
	return s.db.view(onDocument(id, look))
}

// change writes a document, and wakes its feeds once that is durable.
func (s *Server) change(id uuid.UUID, write func(*document) error) error {
	err := s.db.update(onDocument(id, write))
	if err == nil {
		s.feeds.wake(id)
	}
	return err
}

func onDocument(id uuid.UUID, use func(*document) error) func(tables) error {
	return func(t tables) error {
		d, err := t.document(id)
		if err != nil {
			return err
		}
		return use(d)
	}
}

// changeAndSend answers with the document as the write leaves it.
func (s *Server) changeAndSend(w http.ResponseWriter, id uuid.UUID, write func(*document) error) error {
	var result live.Document
	err := s.change(id, func(d *document) error {
		err := write(d)
		if err == nil {
			result, err = d.wire()
		}
		return err
	})
	if err == nil {
		send(w, http.StatusOK, jsonType, result)
	}
	return err
}

func (s *Server) now() time.Time { return s.options.Clock.Now().UTC().Truncate(time.Millisecond) }

// replaceText stores a write that brings a whole text, and keeps the one that it replaces.
func (s *Server) replaceText(d *document, change live.ChangeType, title, text string) error {
	if err := d.promote(); err != nil {
		return err
	}
	return d.add(version{Title: title, ChangeType: change, Timestamp: s.now()}, text)
}

// keepText stores a write that leaves the text as it is.
func (s *Server) keepText(d *document, change live.ChangeType, title string) error {
	now := s.now()
	text, err := d.text(d.head.Version)
	if err == nil && d.pausedBefore(now) {
		err = d.promote()
	}
	if err != nil {
		return err
	}
	return d.add(version{Title: title, ChangeType: change, Timestamp: now}, text)
}

func (s *Server) create(w http.ResponseWriter, r *http.Request) error {
	if err := s.mayCreate(w, r); err != nil {
		return err
	}
	title, text, err := readTitleAndText(w, r)
	if err != nil {
		return err
	}
	var created live.Document
	err = s.db.update(func(t tables) error {
		now := s.now()
		d, err := t.newDocument(uuid.New(), now)
		if err == nil {
			err = d.add(version{Title: title, ChangeType: live.Created, Timestamp: now}, text)
		}
		if err == nil {
			created, err = d.wire()
		}
		return err
	})
	if err == nil {
		send(w, http.StatusCreated, jsonType, created)
	}
	return err
}

func (s *Server) current(id uuid.UUID) (doc live.Document, err error) {
	err = s.read(id, func(d *document) error {
		if d.deleted() {
			return errUnknown
		}
		doc, err = d.wire()
		return err
	})
	return doc, err
}

func (s *Server) get(w http.ResponseWriter, _ *http.Request, id uuid.UUID) error {
	doc, err := s.current(id)
	if err == nil {
		send(w, http.StatusOK, jsonType, doc)
	}
	return err
}

func (s *Server) list(w http.ResponseWriter, r *http.Request) error {
	if _, _, checked := r.BasicAuth(); !checked {
		return unauthorised(w)
	}
	var ids []uuid.UUID
	err := s.db.view(func(t tables) error {
		ids = t.ids()
		return nil
	})
	if err == nil {
		sendArray(s, w, r, ids, s.current)
	}
	return err
}

func (s *Server) replace(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	title, text, err := readTitleAndText(w, r)
	if err != nil {
		return err
	}
	return s.changeAndSend(w, id, func(d *document) error {
		if d.deleted() {
			return errUnknown
		}
		return s.replaceText(d, live.Updated, title, text)
	})
}

func (s *Server) remove(w http.ResponseWriter, _ *http.Request, id uuid.UUID) error {
	err := s.change(id, func(d *document) error {
		if d.deleted() {
			return errUnknown
		}
		return s.keepText(d, live.Deleted, d.newest.Title)
	})
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *Server) rename(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	var body struct {
		Title           string
		ExpectedVersion *int64
	}
	if err := readBody(w, r, maxSmallBody, &body); err != nil {
		return err
	}
	if body.ExpectedVersion == nil {
		return invalid("expectedVersion is missing.")
	}
	title := strings.TrimSpace(body.Title)
	if err := cmp.Or(checkTitle(body.Title), checkTitle(title)); err != nil {
		return err
	}
	return s.changeAndSend(w, id, func(d *document) error {
		switch {
		case d.deleted():
			return errUnknown
		case d.head.Version != *body.ExpectedVersion:
			return conflict("The document has changed since the expected version.")
		}
		return s.keepText(d, live.Renamed, title)
	})
}

func (s *Server) restore(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	var body struct{ Version *int64 }
	if err := readBody(w, r, maxSmallBody, &body); err != nil {
		return err
	}
	return s.changeAndSend(w, id, func(d *document) error {
		switch {
		case body.Version != nil:
			return s.restoreVersion(d, *body.Version)
		case !d.deleted():
			return conflict("The document is not deleted. Name a version to go back to.")
		}
		return s.keepText(d, live.Restored, d.newest.Title)
	})
}

func (s *Server) restoreVersion(d *document, number int64) error {
	target, err := d.entry(number)
	if errors.Is(err, errUnknown) || target.ChangeType == live.Deleted {
		return notFound("There is no such version to restore.")
	}
	if err != nil {
		return err
	}
	change := live.RolledBack
	if d.deleted() {
		change = live.Restored
	}
	return s.replaceText(d, change, target.Title, target.Content)
}

func (s *Server) history(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	var numbers []int64
	err := s.read(id, func(d *document) error {
		for number := range d.numbers(d.versions, 0) {
			if number == d.head.Version || !d.fleeting.has(d.key(number)) {
				numbers = append(numbers, number)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	sendArray(s, w, r, numbers, func(number int64) (entry live.Entry, err error) {
		err = s.read(id, func(d *document) (err error) {
			entry, err = d.entry(number)
			return err
		})
		return entry, err
	})
	return nil
}
