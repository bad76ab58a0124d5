package live

import "time"

// The protocol's limits. Lengths are in UTF-16 units.
const (
	MaxTitle = 255
	MaxName  = 64 // of a client id and of a display name
	MaxOps   = 1000
	MaxText  = 2_000_000
	MaxWait  = 25 * time.Second
)

// APIPath follows a server's base address.
const APIPath = "/api/v1"

// ServerName is how this program's server names itself in [Info]. Unlike the
// web editor's backend, it remembers every client's seq across a restart.
const ServerName = "werkbaum-desktop"

// Info describes a server.
type Info struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// Document is the newest version of a shared document.
type Document struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Content   string    `json:"content"`
	Version   int64     `json:"version"`
	CreatedAt time.Time `json:"createdAt"`
	UpdatedAt time.Time `json:"updatedAt"`
}

// ChangeType says what made a version.
type ChangeType string

// The types of change.
const (
	Created    ChangeType = "CREATED"
	Updated    ChangeType = "UPDATED"
	Renamed    ChangeType = "RENAMED"
	Deleted    ChangeType = "DELETED"
	Restored   ChangeType = "RESTORED"
	RolledBack ChangeType = "ROLLED_BACK"
)

// Entry is a version in a document's history.
type Entry struct {
	DocumentID  string     `json:"documentId"`
	Version     int64      `json:"version"`
	Title       string     `json:"title"`
	Content     string     `json:"content"`
	ChangeType  ChangeType `json:"changeType"`
	Timestamp   time.Time  `json:"timestamp"`
	ClientID    string     `json:"clientId,omitempty"`
	DisplayName string     `json:"displayName,omitempty"`
}

// Patch is a request to change the text.
type Patch struct {
	BaseVersion int64  `json:"baseVersion"`
	Checksum    string `json:"checksum"`
	ClientID    string `json:"clientId"`
	Seq         int64  `json:"seq"`
	DisplayName string `json:"displayName,omitempty"`
	Milestone   bool   `json:"milestone,omitempty"`
	Ops         Ops    `json:"ops"`
}

// Accepted answers a patch that made a version.
type Accepted struct {
	Version      int64 `json:"version"`
	OpsSinceBase Ops   `json:"opsSinceBase"`
}

// Collided answers a patch that collides with what others wrote since its base.
type Collided struct {
	CurrentVersion int64 `json:"currentVersion"`
	OpsSinceBase   Ops   `json:"opsSinceBase"`
}

// Feed tells what happened since a version. It has FromVersion and Ops, or,
// if that version is not stored, Content.
type Feed struct {
	FromVersion    *int64  `json:"fromVersion,omitempty"`
	CurrentVersion int64   `json:"currentVersion"`
	Ops            *Ops    `json:"ops,omitempty"`
	Content        *string `json:"content,omitempty"`
	Events         []Event `json:"events"`
}

// Event is a version in a feed. Only a content patch has an author, and only a
// rename a title.
type Event struct {
	Version     int64      `json:"version"`
	ChangeType  ChangeType `json:"changeType"`
	ClientID    string     `json:"clientId,omitempty"`
	DisplayName string     `json:"displayName,omitempty"`
	Title       string     `json:"title,omitempty"`
}
