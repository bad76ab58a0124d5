package server

import (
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
