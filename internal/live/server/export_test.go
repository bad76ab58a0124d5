package server

import (
	"net/http"
	"path"

	"github.com/google/uuid"
)

// TextOf reads one version, for which the protocol has no request.
func (s *Server) TextOf(address string, version int) (text string, err error) {
	err = s.read(uuid.MustParse(path.Base(address)), func(d *document) error {
		text, err = d.text(int64(version))
		return err
	})
	return text, err
}

// PagesDrawn counts the share pages that did not come from the cache.
func (s *Server) PagesDrawn() int { return s.pages.drawn }

// EraseNow does what the operator's request does.
func (s *Server) EraseNow(address string) error {
	return s.db.erase(uuid.MustParse(path.Base(address)))
}

// OperatorRoutes is what the operator's port serves.
func (s *Server) OperatorRoutes(secret string) http.Handler {
	return s.operatorRoutes(operatorAccess{Secret: secret})
}

// Readers counts the transactions that keep the data file from growing.
func (s *Server) Readers() int { return s.db.file.bolt.Stats().OpenTxN }
