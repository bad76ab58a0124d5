package source

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"werkbaum/internal/plain"
)

// FetchTimeout bounds a whole fetch, from connecting to the last byte.
const FetchTimeout = 20 * time.Second

// The reasons for which an address yields no plan, besides those of package plain.
var (
	ErrBadAddress = errors.New("not an http or https address")
	ErrHTML       = errors.New("an HTML page, not a plan; use the address of the raw text")
	ErrTimeout    = errors.New("the server did not answer in time")
)

// StatusError is an answer other than 200.
type StatusError struct{ Code int }

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the server answered %d %s", e.Code, http.StatusText(e.Code)))
}

// FetchError is a failed fetch.
type FetchError struct {
	Address string // without its password
	Err     error
}

func (e *FetchError) Error() string { return e.Address + ": " + e.Err.Error() }
func (e *FetchError) Unwrap() error { return e.Err }

// IsURL tells an address from a path.
func IsURL(location string) bool {
	scheme, _, found := strings.Cut(strings.TrimSpace(location), "://")
	return found && len(scheme) > 1 && !strings.ContainsAny(scheme, `/\`)
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// Canonical returns the one spelling of an address that identifies its
// document: host in lower case, no default port, no fragment, no dot segments.
// A link to the web editor stands for the plan that it opens.
func Canonical(address string) (string, error) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil || defaultPorts[parsed.Scheme] == "" || parsed.Hostname() == "" {
		return "", &FetchError{Redacted(address), ErrBadAddress}
	}
	if inner, isLink := linkedPlan(parsed); isLink {
		return Canonical(inner)
	}
	parsed = parsed.ResolveReference(parsed)
	parsed.Host = strings.TrimSuffix(strings.ToLower(parsed.Host), ":"+defaultPorts[parsed.Scheme])
	parsed.Fragment, parsed.RawFragment = "", ""
	if parsed.Path == "" {
		parsed.Path = "/"
	}
	return parsed.String(), nil
}

// linkedPlan reads the web editor's ?sourceUrl=, which may be relative to its page.
func linkedPlan(link *url.URL) (address string, isLink bool) {
	address = link.Query().Get("sourceUrl")
	if ending := path.Ext(link.Path); address == "" || ending != "" && ending != ".html" {
		return "", false
	}
	page := *link
	page.RawQuery = ""
	if resolved, err := page.Parse(address); err == nil {
		address = resolved.String()
	}
	return address, true
}

// Redacted returns an address as it may be shown: without user, password and
// query, each of which may be a token.
func Redacted(address string) string {
	address, _, _ = strings.Cut(address, "?")
	if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
		parsed.User = nil
		return parsed.String()
	}
	return address
}

// NameOfURL names a document after the end of its address, or else its host.
func NameOfURL(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	if name := path.Base(parsed.Path); name != "/" && name != "." {
		return name
	}
	return parsed.Host
}

// Fetch gets the plan at an address. Its error is a *FetchError.
func Fetch(ctx context.Context, address string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, FetchTimeout)
	defer cancel()
	text, err := fetch(ctx, address)
	if err == nil {
		return text, nil
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = ErrTimeout
	}
	return "", &FetchError{Redacted(address), err}
}

func fetch(ctx context.Context, address string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", ErrBadAddress
	}
	request.Header.Set("Accept", "text/plain, */*;q=0.5")
	request.Header.Set("Cache-Control", "no-cache")
	request.Close = true // fetches are rare, and an idle window keeps no connection
	response, err := (&http.Client{CheckRedirect: followQuietly}).Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", &StatusError{response.StatusCode}
	}
	text, err := plain.Read(response.Body)
	if isHTML(response.Header.Get("Content-Type"), text, err) {
		return "", ErrHTML
	}
	return text, err
}

// followQuietly keeps the address, which may hold a token, from the server that it redirects to.
func followQuietly(next *http.Request, earlier []*http.Request) error {
	const most = 10
	if len(earlier) >= most {
		return errors.New("the address redirects without end")
	}
	next.Header.Del("Referer")
	return nil
}

// isHTML trusts the text over the header: servers label plans as HTML by
// default, and pages as anything. No plan begins with a tag.
func isHTML(contentType, text string, readErr error) bool {
	labelled := strings.Contains(strings.ToLower(contentType), "html")
	if readErr != nil {
		return labelled && errors.Is(readErr, plain.ErrNotUTF8)
	}
	start := strings.TrimSpace(text)
	start = start[:min(len(start), 512)]
	return labelled && strings.HasPrefix(start, "<") || strings.HasPrefix(http.DetectContentType([]byte(start)), "text/html")
}
