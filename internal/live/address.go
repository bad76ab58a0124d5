package live

import (
	"errors"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// Address is the URL of a shared document. Whoever knows it can read, change
// and delete the document, so it belongs in no log and no error message.
type Address string

// IDPrefix starts the id of a shared document in the profile.
const IDPrefix = "live:"

// The reasons for which an address is refused.
var (
	ErrNotAddress       = errors.New("not the address or share link of a shared document")
	ErrNotServerAddress = errors.New("not the http or https address of a server")
)

var (
	documentPath = regexp.MustCompile(`/documents/[0-9a-fA-F-]{36}$`)
	linkValue    = strings.NewReplacer("&", "%26", "#", "%23")
)

// ParseAddress reads a document's address, its share link or its id in the profile.
func ParseAddress(text string) (Address, error) {
	text = strings.TrimPrefix(strings.TrimSpace(text), IDPrefix)
	if value, ok := liveParameter(text); ok {
		text = value
	}
	parsed, ok := parseHTTP(text)
	if !ok || !documentPath.MatchString(parsed.Path) {
		return "", ErrNotAddress
	}
	return Address(parsed.String()), nil
}

// liveParameter finds a share link's value. It is written literally, so a plus
// or a semicolon in it is just that, which url.ParseQuery would not grant.
func liveParameter(link string) (string, bool) {
	link, _, _ = strings.Cut(link, "#")
	_, query, _ := strings.Cut(link, "?")
	for parameter := range strings.SplitSeq(query, "&") {
		if value, ok := strings.CutPrefix(parameter, "live="); ok {
			value, err := url.PathUnescape(value)
			return value, err == nil
		}
	}
	return "", false
}

// parseHTTP keeps scheme, host and path, in the form that a browser gives them.
func parseHTTP(text string) (*url.URL, bool) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Hostname() == "" {
		return nil, false
	}
	port, ok := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	host := strings.TrimSuffix(strings.ToLower(parsed.Host), port)
	return &url.URL{Scheme: parsed.Scheme, Host: host, Path: strings.TrimRight(parsed.Path, "/")}, ok
}

// ParseServer reads a server's base address as a user types it. Without a
// scheme it means https, except on this computer.
func ParseServer(text string) (string, error) {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "://") {
		text = "https://" + text
		if parsed, ok := parseHTTP(text); ok && IsLoopback(parsed.Hostname()) {
			text = strings.Replace(text, "https", "http", 1)
		}
	}
	parsed, ok := parseHTTP(text)
	if !ok {
		return "", ErrNotServerAddress
	}
	parsed.Path = strings.TrimSuffix(parsed.Path, APIPath)
	return parsed.String(), nil
}

// IsLoopback reports whether a host name without a port means this computer.
func IsLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// DocumentID is the document's id in the profile.
func (a Address) DocumentID() string { return IDPrefix + string(a) }

// Names reports whether this is the address of the document with that id on its server.
func (a Address) Names(id string) bool { return strings.EqualFold(path.Base(string(a)), id) }

// Host names the server, without giving the document away.
func (a Address) Host() string {
	_, rest, _ := strings.Cut(string(a), "://")
	host, _, _ := strings.Cut(rest, "/")
	return host
}

// Server is the base address of the document's server.
func (a Address) Server() string { return strings.TrimSuffix(a.api(), APIPath) }

// Link is the share link. Its page is the server's own, where a web editor
// opens the document if one is served there.
func (a Address) Link() string {
	return a.Server() + "/?live=" + linkValue.Replace(string(a))
}

// api is the URL under which the document's server has its endpoints.
func (a Address) api() string {
	return documentPath.ReplaceAllString(string(a), "")
}
