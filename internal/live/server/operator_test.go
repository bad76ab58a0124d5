package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"werkbaum/internal/live/server"
)

// serve returns once the server answers on a real port.
func (h *harness) serve() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	h.must(err)
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- h.Serve(ctx, listener) }()
	h.Cleanup(func() {
		stop()
		h.must(<-ended)
	})
	response, err := http.Get(fmt.Sprintf("http://%s/api/v1/info", listener.Addr()))
	h.must(err)
	h.must(response.Body.Close())
}

// runningAndStopped runs a test on both ways to reach the data. The operator's
// work goes into the function that the test hands to operate.
func runningAndStopped(t *testing.T, test func(h *harness, operate func(func()))) {
	t.Run("running", func(t *testing.T) {
		h := start(t, server.Options{})
		test(h, func(work func()) {
			h.serve()
			work()
		})
	})
	t.Run("stopped", func(t *testing.T) {
		h := start(t, server.Options{})
		test(h, func(work func()) {
			h.must(h.Close())
			work()
			h.open()
		})
	})
}

func TestABackupIsAWholeServer(t *testing.T) {
	runningAndStopped(t, func(h *harness, operate func(func())) {
		w := h.typist(50)
		w.tickNext("")
		copied := &harness{TB: h.TB, dir: h.TempDir(), options: h.options}
		operate(func() {
			found, err := server.Backup(h.Context(), h.dir, copied.dir)
			if want := (server.Inventory{Documents: 1, Versions: 2}); err != nil || found != want {
				h.Fatalf("got %+v, %v", found, err)
			}
			if _, err := server.Backup(h.Context(), h.dir, h.dir); err == nil {
				h.Error("the data file was its own backup")
			}
		})
		if info, err := os.Stat(copied.file()); err != nil || info.Mode().Perm() != 0o600 {
			h.Errorf("the copy is %v, %v", info, err)
		}
		copied.open()
		copied.get(w.path).has(200, h.get(w.path).Body.String())
		h.must(copied.Close())
	})
}

func TestADamagedCopyReplacesNoBackup(t *testing.T) {
	h := start(t, server.Options{})
	h.create("budget 1000")
	h.damage("budget 1000", "budget 9000")
	h.serve()
	out := filepath.Join(t.TempDir(), "backup.db")
	h.must(os.WriteFile(out, []byte("yesterday"), 0o600))
	if found, err := server.Backup(t.Context(), h.dir, out); err == nil || found.Damaged != 1 {
		t.Errorf("got %+v, %v", found, err)
	}
	kept, err := os.ReadFile(out)
	if _, missing := os.Stat(out + ".damaged"); err != nil || missing != nil || string(kept) != "yesterday" {
		t.Errorf("the backup is %.20q: %v, %v", kept, err, missing)
	}
}

func TestErasingLeavesNoByte(t *testing.T) {
	runningAndStopped(t, func(h *harness, operate func(func())) {
		d, other := h.create("salaries"), h.create("other")
		h.patch(d, 1, "salaries", insertX, `,"displayName":"Kim"`).has(200)
		id := uuid.MustParse(path.Base(d))
		operate(func() {
			h.must(server.Erase(h.Context(), h.dir, id, h.options.Log))
			if err := server.Erase(h.Context(), h.dir, id, h.options.Log); !errors.Is(err, server.ErrUnknown) {
				h.Errorf("erasing again: %v", err)
			}
		})
		h.get(d + "/history").has(404)
		h.patch(other, 1, "other", insertX, "").has(200)
		files, err := filepath.Glob(filepath.Join(h.dir, "*"))
		h.must(err)
		for _, file := range files {
			data, err := os.ReadFile(file)
			h.must(err)
			for _, trace := range [][]byte{[]byte("salaries"), []byte("Kim"), id[:]} {
				if bytes.Contains(data, trace) {
					h.Errorf("%s still holds %q", file, trace)
				}
			}
		}
	})
}

func TestTheOperatorsPortNeedsItsSecret(t *testing.T) {
	h := start(t, server.Options{})
	h.serve()
	var access struct{ Port int }
	data, err := os.ReadFile(filepath.Join(h.dir, "operator.json"))
	h.must(errors.Join(err, json.Unmarshal(data, &access)))
	response, err := http.Get(fmt.Sprintf("http://127.0.0.1:%d/data", access.Port))
	h.must(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusUnauthorized {
		t.Errorf("got %s", response.Status)
	}
}

// pipes is a listener whose connections have no buffer, and keep a test's own time.
type pipes chan net.Conn

func (pipes) Addr() net.Addr { return &net.UnixAddr{} }

func (p pipes) Close() error {
	close(p)
	return nil
}

func (p pipes) Accept() (net.Conn, error) {
	if connection, open := <-p; open {
		return connection, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	p <- far
	return near, nil
}

func TestAStalledBackupIsGivenUpAndASlowOneIsNot(t *testing.T) {
	h := start(t, server.Options{})
	h.create(strings.Repeat("Paint the fence\n", 30_000))
	synctest.Test(t, func(t *testing.T) {
		listener, web := make(pipes), &http.Server{Handler: h.OperatorRoutes("secret")}
		go web.Serve(listener) //nolint:errcheck // it ends only by Close
		defer web.Close()
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://operator/data", nil)
		request.Header.Set("Authorization", "Bearer secret")
		response, err := (&http.Transport{DialContext: listener.dial}).RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		for range 3 {
			time.Sleep(15 * time.Second)
			if _, err := io.CopyN(io.Discard, response.Body, 64<<10); err != nil || h.Readers() != 1 {
				t.Fatalf("a slow backup ends with %v", err)
			}
		}
		time.Sleep(time.Minute)
		if h.Readers() != 0 {
			t.Error("a stalled backup still holds the data file")
		}
		if _, err := io.Copy(io.Discard, response.Body); err == nil {
			t.Error("a part of the file passes for the whole")
		}
	})
}
