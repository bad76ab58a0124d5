package tracker

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"werkbaum/internal/plain"
)

const (
	requestTimeout = 30 * time.Second
	// parallel is well below what GitHub allows at once, which is 100.
	parallel     = 8
	maxAnswer    = 32 << 20
	maxRedirects = 5
	maxDetail    = 200
)

// client makes the requests of one account.
type client struct {
	Account
	token func() (string, error)
	http  *http.Client
}

func newClient(account Account, token func() (string, error)) *client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = parallel
	return &client{account, token, &http.Client{Transport: transport, CheckRedirect: stayOnSite, Timeout: requestTimeout}}
}

// stayOnSite follows a renamed repository, but never to another host, scheme or
// port. Nor does it let a write become a read, which would look like success.
func stayOnSite(next *http.Request, via []*http.Request) error {
	first := via[0]
	if next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host || next.Method != first.Method || len(via) > maxRedirects {
		return ErrRedirect
	}
	return nil
}

// call is one request below the account's API.
type call struct {
	method, path string
	header       map[string]string
	body         any
	anonymous    bool
}

func get(format string, values ...any) call {
	return call{method: http.MethodGet, path: fmt.Sprintf(format, values...)}
}

// do decodes the answer into result. Its error is an *Error, unless ctx was cancelled.
func (c *client) do(ctx context.Context, request call, result any) (http.Header, error) {
	header, detail, err := c.exchange(ctx, request, result)
	switch {
	case err == nil:
		return header, nil
	case errors.Is(ctx.Err(), context.Canceled):
		return nil, ctx.Err()
	}
	return nil, &Error{c.Host(), err, detail}
}

func (c *client) exchange(ctx context.Context, request call, result any) (header http.Header, detail string, err error) {
	token, err := c.token()
	if err != nil {
		return nil, "", err
	}
	response, err := c.send(ctx, request, token)
	if err != nil {
		return transportFailure(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	switch {
	case err != nil:
		return transportFailure(err)
	case response.StatusCode == http.StatusNotFound, response.StatusCode == http.StatusGone:
		return nil, "", ErrMissing
	case response.StatusCode >= http.StatusMultipleChoices:
		said := explanationIn(data)
		// A server may quote what it was sent.
		detail := plain.OneLine(strings.ReplaceAll(said.text(), cmp.Or(token, "\x00"), "…"))
		return nil, shorten(cmp.Or(detail, strconv.Itoa(response.StatusCode))), causeOf(response, said)
	case json.Unmarshal(data, result) != nil:
		return nil, "", ErrNotTracker
	}
	return response.Header, "", nil
}

func (c *client) send(ctx context.Context, request call, token string) (*http.Response, error) {
	var body bytes.Buffer
	if request.body != nil {
		if err := json.NewEncoder(&body).Encode(request.body); err != nil {
			return nil, err
		}
	}
	sent, err := http.NewRequestWithContext(ctx, request.method, c.API+request.path, &body)
	if err != nil {
		return nil, err
	}
	sent.Header.Set("Accept", "application/json")
	sent.Header.Set("Content-Type", "application/json")
	sent.Header.Set("User-Agent", "Werkbaum")
	if !request.anonymous {
		sent.Header.Set("Authorization", "Bearer "+token)
	}
	for name, value := range request.header {
		sent.Header.Set(name, value)
	}
	return c.http.Do(sent)
}

func transportFailure(err error) (header http.Header, detail string, cause error) {
	if errors.Is(err, ErrRedirect) {
		return nil, "", ErrRedirect
	}
	if timeout, ok := err.(interface{ Timeout() bool }); ok && timeout.Timeout() {
		return nil, "", ErrTimeout
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	return nil, shorten(plain.OneLine(err.Error())), ErrUnreachable
}

// explanation holds the members in which the trackers say what went wrong.
type explanation struct {
	Message      string          `json:"message"`
	TaigaMessage string          `json:"_error_message"`
	TaigaDetail  string          `json:"detail"`
	TaigaVersion json.RawMessage `json:"version"` // a text, or a list of them
}

func explanationIn(data []byte) (said explanation) {
	_ = json.Unmarshal(data, &said) // A proxy's page explains nothing.
	return said
}

func (e explanation) text() string {
	return cmp.Or(strings.Trim(string(e.TaigaVersion), `[]" `), e.TaigaMessage, e.TaigaDetail, e.Message)
}

func causeOf(response *http.Response, said explanation) error {
	status, header := response.StatusCode, response.Header
	limited := header.Get("Retry-After") != "" || header.Get("X-Ratelimit-Remaining") == "0" || strings.Contains(said.Message, "rate limit")
	switch {
	case status == http.StatusTooManyRequests, status == http.StatusForbidden && limited:
		return &RateLimitError{waitIn(header)}
	case status == http.StatusUnauthorized:
		return ErrSignedOut
	case status == http.StatusForbidden:
		return ErrForbidden
	case status == http.StatusBadRequest && said.TaigaVersion != nil:
		return ErrStale
	case status >= http.StatusInternalServerError:
		return ErrFailed
	}
	return ErrRefused
}

// waitIn follows GitHub's order: the seconds to wait, else the time of the reset, else a minute.
func waitIn(header http.Header) time.Duration {
	if seconds, err := strconv.ParseInt(header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && header.Get("X-Ratelimit-Remaining") == "0" {
		return time.Until(time.Unix(reset, 0))
	}
	return time.Minute
}

func shorten(text string) string { return fmt.Sprintf("%.*s", maxDetail, text) }
