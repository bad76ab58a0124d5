//go:build unix

package cli_test

import (
	"bufio"
	"bytes"
	"net/http"
	"net/http/httptrace"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"werkbaum/internal/live"
)

// served is a real `werkbaum serve`.
type served struct {
	*exec.Cmd
	url    string
	stderr bytes.Buffer
}

func serve(t *testing.T, args ...string) *served {
	t.Helper()
	s := &served{Cmd: exec.CommandContext(t.Context(), "werkbaum", append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)}
	s.Env, s.Stderr = append(os.Environ(), "WERKBAUM_PASSWORD=from-variable"), &s.stderr
	stdout, err := s.StdoutPipe()
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Wait() }) // the context has killed it
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if s.url = strings.TrimSpace(line); err != nil {
		t.Fatal(err, s.Wait(), s.stderr.String())
	}
	return s
}

func statusOf(t *testing.T, method, url string, prepare func(*http.Request)) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(`{"title":"Plan","content":""}`))
	if err != nil {
		t.Fatal(err)
	}
	prepare(request)
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	return answer.StatusCode
}

func TestServeKeepsWhatItAnsweredThroughAKill(t *testing.T) {
	data := t.TempDir()
	first := serve(t, "--data", data)
	address, doc, err := live.Client{}.Share(t.Context(), first.url, "Plan", "a")
	if err != nil {
		t.Fatal(err)
	}
	if err := (live.Client{}).Replace(t.Context(), address, doc, "b"); err != nil {
		t.Fatal(err)
	}
	if err := first.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	address = live.Address(strings.Replace(string(address), first.url, serve(t, "--data", data).url, 1))
	if doc, err := (live.Client{}).Get(t.Context(), address); doc.Content != "b" {
		t.Fatal(doc, err)
	}
}

func TestServeReleasesPollsWhenItStops(t *testing.T) {
	s := serve(t, "--data", t.TempDir())
	address, _, err := live.Client{}.Share(t.Context(), s.url, "Plan", "a")
	if err != nil {
		t.Fatal(err)
	}
	asked, answers := make(chan struct{}, 2), make(chan live.Answer)
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{WroteRequest: func(httptrace.WroteRequestInfo) { asked <- struct{}{} }})
	go func() { answers <- live.Client{}.Do(ctx, address, live.Request{Since: 1, Wait: live.MaxWait}) }()
	<-asked
	for range 5 { // by which time the server has read the poll
		if _, _, err := (live.Client{}).Share(t.Context(), s.url, "Plan", ""); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if answer, err := <-answers, s.Wait(); answer.Err != nil || err != nil || s.stderr.Len() > 0 {
		t.Fatal(answer.Err, err, s.stderr.String())
	}
}

func TestServeTakesItsGuardsFromTheCommandLine(t *testing.T) {
	file := filepath.Join(t.TempDir(), "password")
	if err := os.WriteFile(file, []byte("\ufefffrom-file\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	plain := serve(t, "--data", t.TempDir())
	set := serve(t, "--data", t.TempDir(), "--password-file", file, "--allow-origin", "https://Editor.Example/")
	fromPage := func(r *http.Request) { r.Header.Set("Origin", "https://editor.example") }
	with := func(password string) func(*http.Request) {
		return func(r *http.Request) { r.SetBasicAuth("werkbaum", password) }
	}
	for i, test := range []struct {
		server  *served
		method  string
		prepare func(*http.Request)
		want    int
	}{
		{plain, http.MethodPost, fromPage, 403}, {set, http.MethodPost, fromPage, 201},
		{plain, http.MethodGet, with("from-variable"), 200},
		{set, http.MethodGet, with("from-variable"), 401}, {set, http.MethodGet, with("from-file"), 200},
	} {
		if got := statusOf(t, test.method, test.server.url+"/api/v1/documents", test.prepare); got != test.want {
			t.Errorf("request %d gets %d, want %d", i, got, test.want)
		}
	}
}
