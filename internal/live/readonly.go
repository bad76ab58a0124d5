package live

import (
	"crypto/sha256"

	"github.com/google/uuid"
)

// ReadOnlyID is the id by which our server lets a document be read but not
// changed. It is a hash of the document's id, and so does not give that away.
func ReadOnlyID(id uuid.UUID) uuid.UUID {
	return uuid.NewHash(sha256.New(), id, []byte("werkbaum read-only"), 8)
}
