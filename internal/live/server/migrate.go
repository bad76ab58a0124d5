package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"log"

	"github.com/google/uuid"
	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/failpoint"
)

// Format 1 has no checksums, and a whole text for every version.
var format1Tables = []string{"heads", "versions", "texts", "fleeting", "clients"}

// migration copies a file of format 1 into one of the present format.
type migration struct {
	old     tables // only their buckets and keys can be used
	to      *fileWriter
	damaged bool // a record could not be read
}

func (f *dataFile) migrate(log *log.Logger) error {
	return f.replace(func(w *fileWriter) error {
		return f.bolt.View(func(tx *bolt.Tx) error {
			m := migration{old: tablesOf(tx), to: w}
			if err := m.run(); err != nil || !m.damaged {
				return err
			}
			return f.keepDamaged(log)
		})
	}, nil)
}

func (m *migration) run() error {
	if err := m.to.createTables(); err != nil {
		return err
	}
	for _, id := range m.old.ids() {
		if err := errors.Join(failpoint.At("server.migrate"), m.copyDocument(id)); err != nil {
			return err
		}
	}
	for key := range m.old.clients.keys(nil, nil) {
		value := m.old.clients.bucket.Get(key)
		if err := errors.Join(tablesOf(m.to.tx).clients.write(bytes.Clone(key), value), m.to.wrote(len(value))); err != nil {
			return err
		}
	}
	return nil
}

func (m *migration) copyDocument(id uuid.UUID) error {
	old := document{tables: m.old, id: id}
	if !m.decode(m.old.heads, id[:], &old.head) {
		old.head.Version = -1 // No version has that number, so the document counts as damaged.
	}
	d, err := tablesOf(m.to.tx).newDocument(id, old.head.CreatedAt)
	if err != nil {
		return err
	}
	for number := range old.numbers(m.old.versions, 0) {
		key := old.key(number)
		var v version
		text := m.old.texts.bucket.Get(key)
		if m.damaged = m.damaged || text == nil; text == nil || !m.decode(m.old.versions, key, &v) {
			continue
		}
		v.Fleeting = m.old.fleeting.has(key)
		d.tables = tablesOf(m.to.tx)
		if err := errors.Join(d.store(number, v, string(text)), m.to.wrote(len(text))); err != nil {
			return err
		}
	}
	// The old head holds, so that an earlier text never passes for a newest one that was lost.
	d.head.Version = old.head.Version
	return tablesOf(m.to.tx).heads.put(id[:], d.head)
}

func (m *migration) decode(t table, key []byte, value any) bool {
	ok := json.Unmarshal(t.bucket.Get(key), value) == nil
	m.damaged = m.damaged || !ok
	return ok
}
