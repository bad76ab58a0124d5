package live_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/plain"
	"werkbaum/test/expect"
)

// canned is a server with one answer to everything.
type canned struct {
	status int
	body   io.Reader
}

func (c canned) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: c.status, Body: io.NopCloser(c.body), Header: http.Header{"Location": {"/elsewhere"}}}, nil
}

func answering(status int, body string) live.Client {
	return live.Client{Transport: canned{status, strings.NewReader(body)}}
}

const someAddress = "http://server.test" + documentPath

func TestAnswersThatAreNotTheProtocols(t *testing.T) {
	for _, test := range []struct {
		purpose live.Purpose
		status  int
		body    string
		want    error
	}{
		{live.Identify, 200, "<html>", live.ErrNotServer},
		{live.Identify, 200, `{"name":""}`, live.ErrNotServer},
		{live.Identify, 404, "", live.ErrNotServer},
		{live.Poll, 200, `{"currentVersion":2,"fromVersion":0,"ops":null}`, live.ErrNotServer},
		{live.Poll, 200, `{"currentVersion":2,"fromVersion":1,"ops":[]}`, live.ErrNotServer},
		{live.Poll, 200, `{"currentVersion":2,"fromVersion":null,"ops":null,"content":""}`, nil},
		{live.Send, 200, `{}`, live.ErrNotServer},
		{live.Send, 409, `{"status":409}`, live.ErrNotServer},
		{live.Send, 302, "", live.StatusError(302)},
		{live.Load, 200, `{"version":1,"content":"` + strings.Repeat(`\n`, plain.MaxLines+1) + `"}`, plain.ErrTooManyLines},
	} {
		answer := answering(test.status, test.body).Do(t.Context(), someAddress, live.Request{Purpose: test.purpose})
		if !errors.Is(answer.Err, test.want) {
			t.Errorf("%d %.60s gives %v, want %v", test.status, test.body, answer.Err, test.want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestAnEndlessAnswerIsCutOff(t *testing.T) {
	_, err := live.Client{Transport: canned{200, endless{}}}.Get(t.Context(), someAddress)
	expect.Alike(t, errors.Is(err, plain.ErrTooLarge), true)
}

func TestAFeedPastTheLimitsNeverReachesTheEditor(t *testing.T) {
	r := newRig(t, "a")
	r.wait(time.Second)
	answer := r.serve(live.Poll)
	answer.Feed = &live.Feed{CurrentVersion: 2, Content: new(strings.Repeat("\n", plain.MaxLines+1))}
	r.deliver(answer)
	expect.Alike(t, []any{r.State().Text, r.status().Connection}, []any{"a", live.Stopped})
}

func TestErrorsDoNotGiveTheAddressAway(t *testing.T) {
	server := livetest.Start(t)
	address := server.Share("Plan", "a")
	server.Disconnect()
	if _, err := (live.Client{}).Get(t.Context(), address); err == nil || strings.Contains(err.Error(), "/documents/") {
		t.Fatal(err)
	}
}

func TestShareSendsNoTextToWhatIsNoServer(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("got a %s", r.Method)
		}
	}))
	defer other.Close()
	_, _, err := live.Client{}.Share(t.Context(), other.URL, "Plan", "secret")
	expect.Alike(t, errors.Is(err, live.ErrNotServer), true)
}

// FuzzAnswers has a machine with work in flight meet any answer at all.
func FuzzAnswers(f *testing.F) {
	f.Add(200, `{"version":3,"opsSinceBase":[{"op":"delete","index":0,"count":1}]}`)
	f.Add(409, `{"currentVersion":3,"opsSinceBase":[{"op":"replace","index":1,"count":9,"lines":["x\r"]}]}`)
	f.Add(200, `{"fromVersion":1,"currentVersion":2,"ops":[],"events":[{"version":2,"changeType":"DELETED"}]}`)
	f.Fuzz(func(t *testing.T, status int, body string) {
		now := time.Unix(1e9, 0)
		m := live.NewMachine(live.NewState(live.Document{Version: 1, Content: "a\nb"}), now)
		m.Answered(live.Answer{}, now)
		for i := range 12 {
			m.Edit(fmt.Sprint(m.State().Text, "\n", i), now)
			now = now.Add(live.RetryDelay)
			work := m.Step(now)
			if work.Save != nil {
				m.Saved(nil, now)
			}
			for _, request := range work.Requests {
				m.Answered(answering(status, body).Do(t.Context(), someAddress, request), now)
			}
			data, err := m.State().Encode()
			expect.NoError(t, err)
			_, err = live.DecodeState(data)
			expect.NoError(t, err)
		}
	})
}
