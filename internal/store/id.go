package store

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"regexp"
	"strings"

	"github.com/google/uuid"
)

// The beginnings of ids that follow from a document's source.
const (
	filePrefix = "file-"
	urlPrefix  = "url:"
	livePrefix = "live:"
)

// NewID returns the id for a new local document.
func NewID() string { return uuid.NewString() }

// FileID returns the id of the document for the file at a resolved, absolute path.
func FileID(path string) string { return filePrefix + shortHash(path) }

// URLID returns the id of the document for an http or https address.
func URLID(address string) string { return urlPrefix + address }

var (
	plainKey  = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,63}$`)
	hashedKey = regexp.MustCompile(`^_[0-9a-f]{32}$`)
	deviceKey = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])$`)
)

// Key returns the name of a document's files, less their endings. It is the id
// itself where that is a safe name on every system, else a hash of it. A key is
// its own key, so it can stand in for the id in every method of Profile.
func Key(id string) string {
	if plainKey.MatchString(id) && !deviceKey.MatchString(id) || hashedKey.MatchString(id) {
		return id
	}
	return "_" + shortHash(id)
}

// KeyOfFile returns the key for the name of a file in DocsDir, if it is a document's.
func KeyOfFile(name string) (key string, ok bool) {
	key, ok = strings.CutSuffix(name, ".db")
	return key, ok && !strings.HasPrefix(name, ".")
}

// Hash returns the fingerprint of a text, as Origin holds it.
func Hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

func shortHash(text string) string { return Hash(text)[:32] }

// Run names one process's edits since it last loaded or replaced the text.
type Run string

// NewRun starts a run. Start one whenever the text in the editor stops being a
// continuation of what the previous run wrote.
func NewRun() Run { return Run(rand.Text()) }

// ShownID returns an id as it may be shown to people. An address can be the key
// to its plan, so its Key stands for it, which serves as well.
func ShownID(id string) string {
	if strings.HasPrefix(id, livePrefix) || strings.HasPrefix(id, urlPrefix) {
		return Key(id)
	}
	return id
}

// WithoutPassword returns an id for a script: its Key only if it is an address
// with a user's name or password.
func WithoutPassword(id string) string {
	if address, ok := strings.CutPrefix(id, urlPrefix); ok {
		if parsed, err := url.Parse(address); err != nil || parsed.User != nil {
			return Key(id)
		}
	}
	return id
}
