// Package webstore moves documents between a profile and the web editor, whose
// storage comes as one JSON object of strings, and out into plain files.
package webstore

// The keys of the web editor's storage. Those that end in a colon are followed by an id.
const (
	indexKey    = "werkbaum-docs"
	allSnapsKey = "werkbaum-snaps"
	activeKey   = "werkbaum-active"
	mirrorKey   = "werkbaum-src"
	textPrefix  = "werkbaum-doc:"
	snapsPrefix = "werkbaum-snaps:"
	metaPrefix  = "werkbaum-meta:"
	gonePrefix  = "werkbaum-gone:"
)

type indexEntry struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Source string  `json:"source,omitempty"`
	Text   *string `json:"text,omitempty"` // only in the oldest generation
}

type meta struct {
	Name   string  `json:"name"`
	Source string  `json:"source,omitempty"`
	Born   float64 `json:"born"` // ms
}

type snap struct {
	Time float64 `json:"t"` // ms
	Text string  `json:"text"`
}

// Problem is a part that was left out while the rest went on.
type Problem struct {
	// Subject is a document's name or a key of the storage.
	Subject string
	Err     error
}

func (p *Problem) Error() string { return p.Subject + ": " + p.Err.Error() }
func (p *Problem) Unwrap() error { return p.Err }
