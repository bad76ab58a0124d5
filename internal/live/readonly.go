package live

import (
	"crypto/sha256"
	"path"
	"regexp"
	"strings"

	"github.com/google/uuid"
)

// ReadOnlyID is the id by which our server lets a document be read but not
// changed. It is a hash of the document's id, and so does not give that away.
func ReadOnlyID(id uuid.UUID) uuid.UUID {
	return uuid.NewHash(sha256.New(), id, []byte("werkbaum read-only"), 8)
}

// ReadPath leads, below APIPath, to the plans by their read-only ids.
const ReadPath = "/read/"

var readLinkPath = regexp.MustCompile(APIPath + ReadPath + `[0-9a-fA-F-]{36}$`)

// ReadLink is the link that shows the plan in a browser, gives any other
// program its text, and allows no change.
func (a Address) ReadLink() string {
	id, _ := uuid.Parse(path.Base(string(a))) // no server has a document at a malformed one
	return a.Server() + APIPath + ReadPath + ReadOnlyID(id).String()
}

// ReadLinkHost names the server of a link that only reads. It is empty for any other text.
func ReadLinkHost(link string) string {
	if parsed, ok := parseHTTP(strings.TrimSpace(link)); ok && readLinkPath.MatchString(parsed.Path) {
		return parsed.Host
	}
	return ""
}
