package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"werkbaum/internal/live"
	"werkbaum/internal/plain"
)

// The limits of a request's body. They leave room for JSON's escapes.
const (
	maxTextBody  = 48 << 20
	maxPatchBody = 16 << 20
	maxSmallBody = 64 << 10
)

// readBody reads an empty body like an object without members.
func readBody(w http.ResponseWriter, r *http.Request, limit int64, value any) error {
	tooLarge := failure(http.StatusRequestEntityTooLarge, fmt.Sprintf("The body is larger than the limit of %d bytes.", limit))
	if r.ContentLength > limit {
		return tooLarge
	}
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	switch _, exceeded := errors.AsType[*http.MaxBytesError](err); {
	case exceeded:
		return tooLarge
	case err != nil:
		return invalid("The body did not arrive whole.")
	case !utf8.Valid(data):
		return invalid("The body is not UTF-8.")
	case len(bytes.TrimSpace(data)) == 0:
		return nil
	}
	if err := json.Unmarshal(data, value); err != nil {
		return invalid(fmt.Sprintf("The body is not what this request takes: %.200v", err))
	}
	return nil
}

func documentID(r *http.Request) (uuid.UUID, error) {
	text := r.PathValue("id")
	id, err := uuid.Parse(text)
	if err != nil || len(text) != len(id.String()) {
		return id, invalid("The document's id is not a UUID.")
	}
	return id, nil
}

func checkTitle(title string) error {
	if title == "" || live.Exceeds(title, live.MaxTitle) {
		return invalid(fmt.Sprintf("The title must have 1 to %d characters.", live.MaxTitle))
	}
	return nil
}

func checkText(text string) error {
	if err := plain.CheckLimits(text); err != nil {
		return invalid(fmt.Sprintf("The text is %v.", err))
	}
	return nil
}

func readTitleAndText(w http.ResponseWriter, r *http.Request) (title, text string, err error) {
	var body struct {
		Title   string
		Content *string
	}
	if err := readBody(w, r, maxTextBody, &body); err != nil {
		return "", "", err
	}
	if body.Content == nil {
		return "", "", invalid("The content is missing.")
	}
	return body.Title, *body.Content, cmp.Or(checkTitle(body.Title), checkText(*body.Content))
}

func readPatch(w http.ResponseWriter, r *http.Request) (live.Patch, error) {
	var body struct {
		BaseVersion, Seq   *int64
		Checksum, ClientID *string
		DisplayName        string
		Milestone          bool
		Ops                live.Ops
	}
	switch err := readBody(w, r, maxPatchBody, &body); {
	case err != nil:
		return live.Patch{}, err
	case body.BaseVersion == nil || body.Seq == nil || body.Checksum == nil || body.ClientID == nil || body.Ops == nil:
		return live.Patch{}, invalid("A patch needs baseVersion, checksum, clientId, seq and ops.")
	case live.Exceeds(*body.ClientID, live.MaxName) || live.Exceeds(body.DisplayName, live.MaxName):
		return live.Patch{}, invalid(fmt.Sprintf("clientId and displayName may have %d characters.", live.MaxName))
	case len(body.Ops) > live.MaxOps:
		return live.Patch{}, invalid(fmt.Sprintf("A patch may have %d ops.", live.MaxOps))
	}
	return live.Patch{
		BaseVersion: *body.BaseVersion, Checksum: *body.Checksum, ClientID: *body.ClientID, Seq: *body.Seq,
		DisplayName: body.DisplayName, Milestone: body.Milestone, Ops: body.Ops,
	}, nil
}

func readFeedQuery(r *http.Request) (since int64, wait time.Duration, err error) {
	query := r.URL.Query()
	if since, err = strconv.ParseInt(query.Get("since"), 10, 64); err != nil || since < 0 {
		return 0, 0, invalid("since must be a version, or 0.")
	}
	if query.Get("wait") == "" {
		return since, live.MaxWait, nil
	}
	seconds, err := strconv.ParseInt(query.Get("wait"), 10, 32)
	if err != nil || seconds < 0 {
		return 0, 0, invalid("wait must be a number of seconds.")
	}
	return since, min(time.Duration(seconds)*time.Second, live.MaxWait), nil
}
