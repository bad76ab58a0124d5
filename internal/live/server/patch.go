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
	client := d.clientKey(patch.ClientID)
	if d.clients.has(client) {
		var last lastPatch
		switch err := d.clients.get(client, &last); {
		case err != nil, patch.Seq == last.Seq:
			return last.Answer, err
		case patch.Seq < last.Seq:
			return live.Accepted{}, inapplicable("This client has already sent a higher seq.")
		}
	}
	result, err := patched(d, patch)
	if err != nil {
		return live.Accepted{}, err
	}
	now := s.now()
	if d.pausedBefore(now) || d.head.Fresh.takenBack(patch.ClientID, result.balance) {
		if err := d.promote(); err != nil {
			return live.Accepted{}, err
		}
	}
	d.head.Fresh = d.head.Fresh.after(patch.ClientID, result.balance)
	next := version{
		Title: d.newest.Title, ChangeType: live.Updated, Timestamp: now,
		ClientID: patch.ClientID, DisplayName: patch.DisplayName,
		Fleeting: !patch.Milestone && d.head.Fresh.count() <= maxFreshLines,
	}
	if err := d.add(next, result.text); err != nil {
		return live.Accepted{}, err
	}
	answer := live.Accepted{Version: d.head.Version, OpsSinceBase: result.foreign}
	return answer, d.clients.put(client, lastPatch{patch.Seq, answer})
}

// patchResult is what a patch makes of the newest text.
type patchResult struct {
	text    string
	foreign live.Ops // what others changed since its base
	balance lineBalance
}

func patched(d *document, patch live.Patch) (result patchResult, err error) {
	if d.deleted() {
		return result, errDeleted
	}
	if !d.has(patch.BaseVersion) {
		return result, inapplicable("The base version is not stored. Load the document again.")
	}
	base, err := d.text(patch.BaseVersion)
	if err != nil {
		return result, err
	}
	if live.Checksum(base) != patch.Checksum {
		return result, inapplicable("The checksum is not that of the base version. Load the document again.")
	}
	current := base
	if patch.BaseVersion != d.head.Version {
		if current, err = d.text(d.head.Version); err != nil {
			return result, err
		}
		result.foreign = live.Diff(base, current)
	}
	own, ok := live.Rebase(patch.Ops, result.foreign)
	if !ok {
		return result, collision{CurrentVersion: d.head.Version, OpsSinceBase: result.foreign}
	}
	if result.text, err = live.Apply(current, own); err != nil {
		return result, inapplicable("The ops are out of order or reach past the text.")
	}
	if live.Exceeds(result.text, live.MaxText) {
		return result, invalid(fmt.Sprintf("The text would be longer than the limit of %d characters.", live.MaxText))
	}
	result.balance = balanceOf(current, own)
	return result, checkText(result.text)
}
