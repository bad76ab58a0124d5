package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"werkbaum/internal/plain"
)

const (
	requestTimeout = 30 * time.Second
	// maxAnswer leaves room for a text at the limit whose JSON is full of escapes.
	maxAnswer = 3 * plain.MaxBytes
	// maxHistory bounds the text that is kept of a history; the oldest gives way.
	maxHistory     = 2 * plain.MaxBytes
	renameAttempts = 5
)

// The failures that users can do something about.
var (
	ErrNotServer = errors.New("no Werkbaum server answers at this address")
	ErrNotFound  = errors.New("the server does not have this document")
	ErrTooLong   = errors.New("longer than the limit of 2,000,000 characters for a shared document")
	// These two are its operator's to mend.
	ErrServerFull   error = StatusError(http.StatusInsufficientStorage)
	ErrServerFailed error = StatusError(http.StatusInternalServerError)
)

// StatusError is an answer with a status other than success.
type StatusError int

func (e StatusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(e), http.StatusText(int(e)))
}

// Is makes a 404 match [ErrNotFound].
func (e StatusError) Is(target error) bool {
	return e == http.StatusNotFound && target == ErrNotFound
}

// Client talks to servers. Its zero value is ready, and its errors never hold
// a document's address.
type Client struct {
	Transport http.RoundTripper // nil for the default
}

// Share puts a text on the server at base, after checking that it is one.
func (c Client) Share(ctx context.Context, base, title, text string) (Address, Document, error) {
	if Exceeds(text, MaxText) {
		return "", Document{}, ErrTooLong
	}
	if _, err := c.info(ctx, base+APIPath); err != nil {
		return "", Document{}, err
	}
	documents := base + APIPath + "/documents"
	body := map[string]string{"title": Truncate(title, MaxTitle), "content": plain.WithLF(text)}
	created, err := c.document(ctx, http.MethodPost, documents, body)
	if err != nil {
		return "", Document{}, err
	}
	address, err := ParseAddress(documents + "/" + url.PathEscape(created.ID))
	if err != nil {
		return "", Document{}, ErrNotServer
	}
	return address, created, nil
}

func (c Client) info(ctx context.Context, api string) (Info, error) {
	var info Info
	err := c.call(ctx, http.MethodGet, api+"/info", nil, decodeInto(&info))
	if errors.Is(err, ErrNotFound) || err == nil && info.Name == "" {
		err = ErrNotServer
	}
	return info, err
}

// Get fetches the newest version, with its text normalised.
func (c Client) Get(ctx context.Context, address Address) (Document, error) {
	return c.document(ctx, http.MethodGet, string(address), nil)
}

// Rename sets the title. The server wants the current version with it, which
// others may move on meanwhile.
func (c Client) Rename(ctx context.Context, address Address, title string) (doc Document, err error) {
	for range renameAttempts {
		if doc, err = c.Get(ctx, address); err != nil {
			break
		}
		body := map[string]any{"title": Truncate(strings.TrimSpace(title), MaxTitle), "expectedVersion": doc.Version}
		doc, err = c.document(ctx, http.MethodPatch, string(address)+"/title", body)
		if !errors.Is(err, StatusError(http.StatusConflict)) {
			break
		}
	}
	return doc, err
}

// Restore brings a deleted document back. That somebody else was quicker is no error.
func (c Client) Restore(ctx context.Context, address Address) error {
	_, err := c.document(ctx, http.MethodPost, string(address)+"/restore", struct{}{})
	if errors.Is(err, StatusError(http.StatusConflict)) {
		return nil
	}
	return err
}

// History fetches the milestones and the newest version, oldest first.
func (c Client) History(ctx context.Context, address Address) ([]Entry, error) {
	var entries []Entry
	err := c.call(ctx, http.MethodGet, string(address)+"/history", nil, func(status int, body io.Reader) error {
		if status != http.StatusOK {
			return StatusError(status)
		}
		var err error
		entries, err = readHistory(body)
		return err
	})
	return entries, err
}

// readHistory reads entry by entry, since each holds a whole text and a history only grows.
func readHistory(body io.Reader) ([]Entry, error) {
	const overhead = 256 // so that empty entries count too
	limited := &io.LimitedReader{R: body, N: maxAnswer}
	decoder := json.NewDecoder(limited)
	if token, err := decoder.Token(); err != nil || token != json.Delim('[') {
		return nil, ErrNotServer
	}
	var entries []Entry
	for size := 0; decoder.More(); limited.N = maxAnswer {
		var entry Entry
		if err := decoder.Decode(&entry); err != nil {
			return nil, explain(err, limited)
		}
		entry.Content = plain.WithLF(entry.Content)
		if plain.CheckLimits(entry.Content) != nil {
			continue
		}
		entries = append(entries, entry)
		for size += len(entry.Content) + overhead; size > maxHistory; entries = entries[1:] {
			size -= len(entries[0].Content) + overhead
			entries[0] = Entry{}
		}
	}
	_, err := decoder.Token()
	return entries, err
}

func (c Client) document(ctx context.Context, method, target string, body any) (Document, error) {
	var doc Document
	if err := c.call(ctx, method, target, body, decodeInto(&doc)); err != nil {
		return Document{}, err
	}
	if doc.Version < 1 {
		return Document{}, ErrNotServer
	}
	doc.Content = plain.WithLF(doc.Content)
	return doc, plain.CheckLimits(doc.Content)
}

// changes returns nil if nothing happened.
func (c Client) changes(ctx context.Context, address Address, since int64, wait time.Duration) (*Feed, error) {
	var feed *Feed
	target := fmt.Sprintf("%s/changes?since=%d&wait=%d", address, since, wait/time.Second)
	err := c.callWithin(ctx, wait+requestTimeout/2, http.MethodGet, target, nil, func(status int, body io.Reader) error {
		if status == http.StatusNoContent {
			return nil
		}
		return decodeInto(&feed)(status, body)
	})
	if err == nil && feed != nil && feed.Content == nil && (feed.Ops == nil || feed.FromVersion == nil || *feed.FromVersion != since) {
		return nil, ErrNotServer
	}
	return feed, err
}

// patch returns one of its two answers, or an error.
func (c Client) patch(ctx context.Context, address Address, patch Patch) (accepted *Accepted, collided *Collided, err error) {
	err = c.call(ctx, http.MethodPatch, string(address)+"/content", patch, func(status int, body io.Reader) error {
		if status == http.StatusConflict {
			return decode(body, &collided)
		}
		return decodeInto(&accepted)(status, body)
	})
	if err == nil && (accepted == nil || accepted.Version < 1) && (collided == nil || collided.CurrentVersion < 1) {
		err = ErrNotServer
	}
	return accepted, collided, err
}

// A reader takes an answer in.
type reader func(status int, body io.Reader) error

func (c Client) call(ctx context.Context, method, target string, body any, read reader) error {
	return c.callWithin(ctx, requestTimeout, method, target, body, read)
}

func (c Client) callWithin(ctx context.Context, limit time.Duration, method, target string, body any, read reader) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	request, err := newRequest(ctx, method, target, body)
	if err != nil {
		return withoutURL(err)
	}
	// A redirect would turn a write into a GET, or hand the address to another host.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	answer, err := (&http.Client{Transport: c.Transport, CheckRedirect: stay}).Do(request)
	if err != nil {
		return withoutURL(err)
	}
	defer answer.Body.Close()
	return read(answer.StatusCode, answer.Body)
}

func newRequest(ctx context.Context, method, target string, body any) (*http.Request, error) {
	if body == nil {
		return http.NewRequestWithContext(ctx, method, target, nil)
	}
	encoded, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, method, target, bytes.NewReader(encoded))
	if err == nil {
		request.Header.Set("Content-Type", "application/json")
	}
	return request, err
}

func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

func decodeInto(value any) reader {
	return func(status int, body io.Reader) error {
		if status != http.StatusOK && status != http.StatusCreated {
			return StatusError(status)
		}
		return decode(body, value)
	}
}

// decode reads to the end, so that the connection can be used again.
func decode(body io.Reader, value any) error {
	limited := &io.LimitedReader{R: body, N: maxAnswer}
	data, err := io.ReadAll(limited)
	if err != nil {
		return err
	}
	if json.Unmarshal(data, value) != nil {
		return explain(ErrNotServer, limited)
	}
	return nil
}

// explain blames the limit for an answer that was cut off there.
func explain(err error, limited *io.LimitedReader) error {
	if limited.N == 0 {
		return plain.ErrTooLarge
	}
	return err
}
