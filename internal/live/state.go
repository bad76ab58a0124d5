package live

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"werkbaum/internal/plain"
)

// State is all that one writer must remember of a document. It is stored as a
// whole, so whoever reads it after a crash can go on as that writer.
type State struct {
	ClientID string `json:"clientId"`
	Seq      int64  `json:"seq"` // the last one used

	// Shadow is the server's text at Version. At version 0 the server has not
	// been heard yet, and it is the text that the editor started from.
	Version int64  `json:"version"`
	Shadow  string `json:"shadow"`

	// Title and Deleted follow the feed's events, which are known up to Heard.
	// The answer to a patch brings versions without their events.
	Heard      int64  `json:"heard"`
	Title      string `json:"title"`
	Deleted    bool   `json:"deleted,omitempty"`
	TitleStale bool   `json:"titleStale,omitempty"` // an event may have changed it without saying so

	Text      string `json:"-"`                   // the editor's
	Milestone bool   `json:"milestone,omitempty"` // asked for and not yet in a patch
	Flight    *Patch `json:"flight,omitempty"`    // possibly sent, and not answered
	// Fork is set while a merge is under way or a conflict is open: the text that
	// Text and Shadow both came from. If Theirs is set too, Text is to be merged
	// with that in place of Shadow.
	Fork   *string `json:"fork,omitempty"`
	Theirs *string `json:"theirs,omitempty"`

	Written Written `json:"written,omitzero"`
}

// NewState starts a writer of its own on a version of a document.
func NewState(doc Document) State {
	return State{
		ClientID: "c-" + strings.ToLower(rand.Text()),
		Version:  doc.Version, Shadow: plain.WithLF(doc.Content),
		Heard: doc.Version, Title: doc.Title,
		Text: doc.Content,
	}
}

// Sibling starts another writer on what this one knows of the server.
func (s State) Sibling() State {
	sibling := NewState(Document{Version: s.Version, Content: s.Shadow, Title: s.Title})
	sibling.Heard, sibling.Deleted, sibling.TitleStale = s.Heard, s.Deleted, s.TitleStale
	return sibling
}

// Abandon gives up the unsent work, and rescues its text.
func (s State) Abandon() Save {
	save := Save{State: s, Rescues: []Rescue{{s.Text, Abandoned}}}
	save.State.Text, save.State.Flight, save.State.Fork, save.State.Milestone = s.Shadow, nil, nil, false
	save.State.Theirs = nil
	return save
}

// Unsent reports whether the writer has work that the server has not confirmed.
func (s State) Unsent() bool {
	return s.Flight != nil || s.Fork != nil || s.Milestone || plain.WithLF(s.Text) != s.Shadow
}

// patch holds the unsent work.
func (s State) patch(displayName string) *Patch {
	base := Lines(s.Shadow)
	return &Patch{
		BaseVersion: s.Version, Checksum: Checksum(s.Shadow),
		ClientID: s.ClientID, Seq: s.Seq, DisplayName: displayName, Milestone: s.Milestone,
		Ops: coalesce(base, fineOps(base, Lines(s.Text)), MaxOps),
	}
}

// storedState leaves out a text that equals the shadow.
type storedState struct {
	State
	Text *string `json:"text,omitempty"`
}

// Encode gives the form in which a state is stored.
func (s State) Encode() ([]byte, error) {
	stored := storedState{State: s}
	if s.Text != s.Shadow {
		stored.Text = &s.Text
	}
	return json.Marshal(stored)
}

// DecodeState is the inverse of [State.Encode].
func DecodeState(data []byte) (State, error) {
	var stored storedState
	err := json.Unmarshal(data, &stored)
	if err == nil && stored.ClientID == "" {
		err = errors.New("no client id")
	}
	if err == nil && stored.Flight != nil {
		_, err = Apply(stored.Shadow, stored.Flight.Ops)
	}
	if err != nil {
		return State{}, fmt.Errorf("damaged record of unsent work: %w", err)
	}
	stored.State.Text = stored.Shadow
	if stored.Text != nil {
		stored.State.Text = *stored.Text
	}
	return stored.State, nil
}

// Rescue is a text to keep as an earlier version, since it is being replaced.
type Rescue struct {
	Text   string
	Reason RescueReason
}

// RescueReason says what replaced a rescued text.
type RescueReason int

// The reasons for a rescue.
const (
	BeforeReload RescueReason = iota // the editor's text, before the server's was merged in afresh
	LostConflict                     // the side that the user did not choose
	Abandoned                        // unsent text of a document that the user has left
)

// Save is one write to the profile. The rescues must be durable no later than the state.
type Save struct {
	State   State
	Rescues []Rescue
}
