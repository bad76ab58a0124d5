package server

import (
	"cmp"
	"net/http"
	"slices"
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
		result = d.wire()
		return err
	})
	if err == nil {
		send(w, http.StatusOK, jsonType, result)
	}
	return err
}

func (s *Server) now() time.Time { return s.options.Clock.Now().UTC().Truncate(time.Millisecond) }

// addMilestone stores a write other than a content patch.
func (s *Server) addMilestone(d *document, change live.ChangeType, title, text string) error {
	return d.add(version{Title: title, ChangeType: change, Timestamp: s.now()}, text, true)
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
		d := &document{tables: t, id: uuid.New(), head: head{CreatedAt: now}}
		err := d.add(version{Title: title, ChangeType: live.Created, Timestamp: now}, text, true)
		created = d.wire()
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
		doc = d.wire()
		return nil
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
		return t.heads.ForEach(func(key, _ []byte) error {
			ids = append(ids, uuid.UUID(key))
			return nil
		})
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
		return s.addMilestone(d, live.Updated, title, text)
	})
}

func (s *Server) remove(w http.ResponseWriter, _ *http.Request, id uuid.UUID) error {
	err := s.change(id, func(d *document) error {
		if d.deleted() {
			return errUnknown
		}
		return s.addMilestone(d, live.Deleted, d.newest.Title, d.text(d.head.Version))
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
		return s.addMilestone(d, live.Renamed, title, d.text(d.head.Version))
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
		return s.addMilestone(d, live.Restored, d.newest.Title, d.text(d.head.Version))
	})
}

func (s *Server) restoreVersion(d *document, number int64) error {
	target, found, err := d.version(number)
	if err != nil {
		return err
	}
	if !found || target.ChangeType == live.Deleted {
		return notFound("There is no such version to restore.")
	}
	change := live.RolledBack
	if d.deleted() {
		change = live.Restored
	}
	return s.addMilestone(d, change, target.Title, d.text(number))
}

func (s *Server) history(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	var numbers []int64
	err := s.read(id, func(d *document) error {
		numbers = slices.DeleteFunc(slices.Collect(d.numbers(d.versions, 0)), func(number int64) bool {
			return !d.isMilestone(number) && number != d.head.Version
		})
		return nil
	})
	if err == nil {
		sendArray(s, w, r, numbers, func(number int64) (live.Entry, error) { return s.entry(id, number) })
	}
	return err
}

func (s *Server) entry(id uuid.UUID, number int64) (entry live.Entry, err error) {
	err = s.read(id, func(d *document) error {
		v, found, err := d.version(number)
		if !found {
			return cmp.Or(err, error(errUnknown))
		}
		entry = live.Entry{
			DocumentID: id.String(), Version: number, Title: v.Title, Content: d.text(number),
			ChangeType: v.ChangeType, Timestamp: v.Timestamp, ClientID: v.ClientID, DisplayName: v.DisplayName,
		}
		return nil
	})
	return entry, err
}
