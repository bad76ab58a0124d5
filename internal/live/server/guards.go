package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"mime"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	listUser    = "werkbaum"
	maxFailures = 5
	lockout     = 15 * time.Minute
	// creationsPerMinute is per peer, and all who come through one proxy are one peer.
	creationsPerMinute = 300
)

// AnyOrigin among the origins lets every web page create documents.
const AnyOrigin = "*"

// ParseOrigin gives an origin the form in which browsers send it.
func ParseOrigin(text string) (string, error) {
	if text == AnyOrigin {
		return text, nil
	}
	parsed, err := url.Parse(strings.ToLower(strings.TrimSuffix(text, "/")))
	if err == nil && parsed.Host != "" && parsed.String() == parsed.Scheme+"://"+parsed.Host {
		defaultPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
		return strings.TrimSuffix(parsed.String(), defaultPort), nil
	}
	return "", fmt.Errorf("%q is not an origin such as https://plans.example.org", text)
}

// allowCORS lets any page use a document whose address it knows, and reports
// whether the request was a preflight.
func allowCORS(w http.ResponseWriter, r *http.Request) (preflight bool) {
	header := w.Header()
	header.Set("Vary", "Origin")
	origin := r.Header.Get("Origin")
	if origin == "" || !strings.HasPrefix(r.URL.Path, "/api/") {
		return false
	}
	header.Set("Access-Control-Allow-Origin", origin)
	if r.Method != http.MethodOptions || r.Header.Get("Access-Control-Request-Method") == "" {
		return false
	}
	header.Set("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE, OPTIONS")
	header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
	header.Set("Access-Control-Max-Age", "3600")
	return true
}

// mayCreate judges the request itself, since a page can post without a
// preflight. An origin that equals the host earns no trust, since DNS rebinding
// produces just that; so the host does not matter, and a proxy may send any.
func (s *Server) mayCreate(w http.ResponseWriter, r *http.Request) error {
	origin := r.Header.Get("Origin")
	fromPage := origin != "" || r.Header.Get("Sec-Fetch-Site") != ""
	if fromPage && !slices.Contains(s.options.Origins, origin) && !slices.Contains(s.options.Origins, AnyOrigin) {
		return failure(http.StatusForbidden, "This server creates documents only for web pages that --allow-origin names.")
	}
	// Old browsers post a form without naming its origin.
	if declared := r.Header.Get("Content-Type"); declared != "" {
		if mediaType, _, _ := mime.ParseMediaType(declared); mediaType != jsonType {
			return failure(http.StatusUnsupportedMediaType, "The Content-Type must be application/json.")
		}
	}
	if wait := s.creations.take(peer(r), s.options.Clock.Now()); wait > 0 {
		return tooMany(w, wait, fmt.Sprintf("At most %d documents a minute can be created.", creationsPerMinute))
	}
	return nil
}

// peer is the sender's address, or its network for IPv6, where addresses are free.
func peer(r *http.Request) netip.Prefix {
	from, _ := netip.ParseAddrPort(r.RemoteAddr) // all that have none are one peer
	address := from.Addr().Unmap()
	prefix, _ := address.Prefix(min(address.BitLen(), 64))
	return prefix
}

// quota counts creations by the minute.
type quota struct {
	mutex  sync.Mutex
	ends   time.Time
	counts map[netip.Prefix]int
}

// take returns how long the peer must wait, or 0 if it may go on.
func (q *quota) take(peer netip.Prefix, now time.Time) time.Duration {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if !now.Before(q.ends) {
		q.ends, q.counts = now.Add(time.Minute), map[netip.Prefix]int{}
	}
	if q.counts[peer] == creationsPerMinute {
		return q.ends.Sub(now)
	}
	q.counts[peer]++
	return 0
}

// doorkeeper counts wrong passwords.
type doorkeeper struct {
	mutex       sync.Mutex
	failures    int
	lockedUntil time.Time
}

// checkCredentials refuses wrong ones on any path, so a handler that sees some knows they are right.
func (s *Server) checkCredentials(w http.ResponseWriter, r *http.Request) error {
	if r.Header.Get("Authorization") == "" {
		return nil
	}
	door, now := &s.door, s.options.Clock.Now()
	door.mutex.Lock()
	defer door.mutex.Unlock()
	if now.Before(door.lockedUntil) {
		return tooMany(w, door.lockedUntil.Sub(now), "Too many wrong passwords.")
	}
	user, password, basic := r.BasicAuth()
	if !basic {
		return nil
	}
	if user == listUser && s.isPassword(password) {
		door.failures = 0
		return nil
	}
	if door.failures++; door.failures == maxFailures {
		door.failures, door.lockedUntil = 0, now.Add(lockout)
	}
	return unauthorised(w)
}

func (s *Server) isPassword(given string) bool {
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(s.options.Password))
	return s.options.Password != "" && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

func unauthorised(w http.ResponseWriter) error {
	w.Header().Set("WWW-Authenticate", `Basic realm="Werkbaum", charset="UTF-8"`)
	return failure(http.StatusUnauthorized, "The list needs the server's password.")
}

func tooMany(w http.ResponseWriter, wait time.Duration, detail string) error {
	w.Header().Set("Retry-After", strconv.Itoa(int((wait+time.Second-1)/time.Second)))
	return failure(http.StatusTooManyRequests, detail)
}
