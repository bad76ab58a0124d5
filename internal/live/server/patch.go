package server

import (
	"fmt"
	"net/http"

	"github.com/google/uuid"

	"werkbaum/internal/live"
)

func (s *Server) patch(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	patch, err := readPatch(w, r)
	if err != nil {
		return err
	}
	var answer live.Accepted
	err = s.change(id, func(d *document) (err error) {
		answer, err = s.patchOnce(d, patch)
		return err
	})
	if err == nil {
		send(w, http.StatusOK, jsonType, answer)
	}
	return err
}

// patchOnce gives a repeated seq its earlier answer, whatever the patch now says.
func (s *Server) patchOnce(d *document, patch live.Patch) (live.Accepted, error) {
	var last lastPatch
	switch known, err := get(d.clients, d.clientKey(patch.ClientID), &last); {
	case err != nil, known && patch.Seq == last.Seq:
		return last.Answer, err
	case known && patch.Seq < last.Seq:
		return live.Accepted{}, inapplicable("This client has already sent a higher seq.")
	}
	text, foreign, err := patched(d, patch)
	if err != nil {
		return live.Accepted{}, err
	}
	next := version{
		Title: d.newest.Title, ChangeType: live.Updated, Timestamp: s.now(),
		ClientID: patch.ClientID, DisplayName: patch.DisplayName,
	}
	if err := d.add(next, text, patch.Milestone); err != nil {
		return live.Accepted{}, err
	}
	answer := live.Accepted{Version: d.head.Version, OpsSinceBase: foreign}
	return answer, put(d.clients, d.clientKey(patch.ClientID), lastPatch{patch.Seq, answer})
}

// patched returns the text after a patch, and what others changed since its base.
func patched(d *document, patch live.Patch) (text string, foreign live.Ops, err error) {
	if d.deleted() {
		return "", nil, errDeleted
	}
	if !d.has(patch.BaseVersion) {
		return "", nil, inapplicable("The base version is not stored. Load the document again.")
	}
	text = d.text(patch.BaseVersion)
	if live.Checksum(text) != patch.Checksum {
		return "", nil, inapplicable("The checksum is not that of the base version. Load the document again.")
	}
	if patch.BaseVersion != d.head.Version {
		current := d.text(d.head.Version)
		text, foreign = current, live.Diff(text, current)
	}
	own, ok := live.Rebase(patch.Ops, foreign)
	if !ok {
		return "", nil, collision{CurrentVersion: d.head.Version, OpsSinceBase: foreign}
	}
	if text, err = live.Apply(text, own); err != nil {
		return "", nil, inapplicable("The ops are out of order or reach past the text.")
	}
	if live.Exceeds(text, live.MaxText) {
		return "", nil, invalid(fmt.Sprintf("The text would be longer than the limit of %d characters.", live.MaxText))
	}
	return text, foreign, checkText(text)
}
