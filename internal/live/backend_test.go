package live_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"
	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/live/server"
	"werkbaum/test/expect"
)

// backend is the real server and the real client with no network between them,
// on a clock that the test moves.
type backend struct {
	t       *testing.T
	dir     string
	clock   *clockwork.FakeClock
	server  *server.Server
	client  live.Client
	address live.Address
	// forgetful makes it the web editor's backend: another name, and no seq after a restart.
	forgetful bool
}

func newBackend(t *testing.T, text string) *backend {
	b := &backend{t: t, dir: t.TempDir(), clock: clockwork.NewFakeClock()}
	b.server, b.client = livetest.Open(t, b.dir, b.clock), live.Client{Transport: b}
	t.Cleanup(func() { expect.NoError(t, b.server.Close()) })
	var err error
	b.address, _, err = b.client.Share(t.Context(), "http://server.test", "Plan", text)
	expect.NoError(t, err)
	return b
}

func (b *backend) RoundTrip(r *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	if b.forgetful && strings.HasSuffix(r.URL.Path, "/info") {
		_, err := io.WriteString(answer, `{"name":"backend","version":"1"}`)
		return answer.Result(), err
	}
	if r.Body == nil {
		r.Body = http.NoBody
	}
	b.server.ServeHTTP(answer, r)
	return answer.Result(), nil
}

// do never waits: a poll that would be held gets no feed.
func (b *backend) do(request live.Request) live.Answer {
	immediate := request
	immediate.Wait = 0
	answer := b.client.Do(b.t.Context(), b.address, immediate)
	answer.Request = request
	return answer
}

// raw ignores a refusal, since the simulation asks at random.
func (b *backend) raw(method, path, body string) {
	b.server.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(method, string(b.address)+path, strings.NewReader(body)))
}

func (b *backend) document() live.Document {
	b.t.Helper()
	doc, err := b.client.Get(b.t.Context(), b.address)
	expect.NoError(b.t, err)
	return doc
}

// write changes the text as another writer would.
func (b *backend) write(text string) {
	b.t.Helper()
	doc := b.document()
	patch := live.Patch{BaseVersion: doc.Version, Checksum: live.Checksum(doc.Content), ClientID: "other", Seq: doc.Version, Ops: live.Diff(doc.Content, text)}
	expect.NoError(b.t, b.do(live.Request{Purpose: live.Send, Patch: patch}).Err)
}

func (b *backend) restart() {
	expect.NoError(b.t, b.server.Close())
	if b.forgetful {
		db, err := bolt.Open(filepath.Join(b.dir, server.FileName), 0o600, nil)
		expect.NoError(b.t, err)
		expect.NoError(b.t, db.Update(func(tx *bolt.Tx) error {
			expect.NoError(b.t, tx.DeleteBucket([]byte("clients")))
			_, err := tx.CreateBucket([]byte("clients"))
			return err
		}))
		expect.NoError(b.t, db.Close())
	}
	b.server = livetest.Open(b.t, b.dir, b.clock)
}
