//go:build interop

package interop

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/store"
	"werkbaum/internal/tracker"
	"werkbaum/test/expect"
)

// startProgram starts a server that ends with the test.
func startProgram(t *testing.T, cmd *exec.Cmd) {
	expect.NoError(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
}

func waitUntil(t *testing.T, what string, holds func() bool) {
	t.Helper()
	ticks, end := time.Tick(100*time.Millisecond), time.After(2*time.Minute)
	for !holds() {
		select {
		case <-ticks:
		case <-end:
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// startKeyring starts GNOME's keyring on a session bus of its own.
func startKeyring(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"} {
		t.Setenv(variable, home)
	}
	bus := exec.Command("dbus-daemon", "--session", "--nofork", "--print-address")
	printed, err := bus.StdoutPipe()
	expect.NoError(t, err)
	startProgram(t, bus)
	address, err := bufio.NewReader(printed).ReadString('\n')
	expect.NoError(t, err)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
	keyring := exec.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	keyring.Stdin = strings.NewReader("keyring password")
	startProgram(t, keyring)
	waitUntil(t, "the keyring is on the bus", func() bool {
		return strings.Contains(run(t, "", "dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"), "secrets")
	})
}

// gitea is a real one on loopback, with the user "lead".
type gitea struct {
	t          *testing.T
	url, token string
}

func startGitea(t *testing.T) gitea {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	port := probe.Addr().(*net.TCPAddr).Port
	expect.NoError(t, probe.Close())
	g, dir := gitea{t: t, url: fmt.Sprint("http://127.0.0.1:", port)}, t.TempDir()
	config := write(t, dir, "app.ini", fmt.Sprintf(`I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %d
ROOT_URL = %s/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[api]
MAX_RESPONSE_ITEMS = 2
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`, port, g.url))
	with := func(args ...string) []string {
		return append([]string{"--work-path", dir, "--config", config}, args...)
	}
	run(t, dir, "gitea", with("migrate")...)
	run(t, dir, "gitea", with("admin", "user", "create", "--username", "lead", "--password", "open sesame", "--email", "lead@example.org", "--must-change-password=false")...)
	printed := strings.Fields(run(t, dir, "gitea", with("admin", "user", "generate-access-token", "--username", "lead", "--raw", "--scopes", "write:issue,write:repository,write:user")...))
	g.token = printed[len(printed)-1] // a warning may come first
	startProgram(t, exec.Command("gitea", with("web")...))
	waitUntil(t, "Gitea answers", func() bool { return g.call("GET", "/version", "") == nil })
	return g
}

func (g gitea) call(method, path, body string) error {
	request, err := http.NewRequestWithContext(g.t.Context(), method, g.url+"/api/v1"+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.SetBasicAuth("lead", "open sesame")
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= 300 {
		return errors.New(response.Status)
	}
	return nil
}

func TestGiteaWithARealKeyring(t *testing.T) {
	startKeyring(t)
	g, dir := startGitea(t), t.TempDir()
	for _, name := range []string{"archive", "move", "shop"} {
		expect.NoError(t, g.call("POST", "/user/repos", `{"private":true,"name":"`+name+`"}`))
	}
	expect.NoError(t, g.call("POST", "/repos/lead/move/issues", `{"title":"Order chairs","assignees":["lead"]}`))
	login := exec.Command("werkbaum", "login", "gitea", g.url)
	login.Stdin = strings.NewReader(g.token + "\n")
	if output, err := login.CombinedOutput(); err != nil {
		t.Fatalf("login: %v\n%s", err, output)
	}

	text := createAndLink(t, "Move\n  - [ ] Sign <b>lease</b> \"now\"\n  - [ ] Chairs\n")
	plan := write(t, dir, "plan.werkbaum", strings.Replace(text, "[ ] Sign", "[x] Sign", 1))
	run(t, dir, "werkbaum", "tickets", plan, "--send")
	expect.NoError(t, g.call("PATCH", "/repos/lead/move/issues/1", `{"state":"closed"}`))
	want := "plan.werkbaum:2: lead/move#2 Sign <b>lease</b> \"now\": closed\nplan.werkbaum:3: lead/move#1 Order chairs: closed — differs from [ ]\n"
	if got := run(t, dir, "werkbaum", "tickets", "plan.werkbaum", "--take"); got != want {
		t.Errorf("compared:\n%s", got)
	}
	if taken, _ := os.ReadFile(plan); string(taken) != strings.ReplaceAll(text, "[ ]", "[x]") {
		t.Errorf("taken:\n%s", taken)
	}
	nowhereIn(t, g.token, dir, os.Getenv("WERKBAUM_PROFILE"), os.Getenv("HOME"))

	expect.NoError(t, g.call("DELETE", "/users/lead/tokens/gitea-admin", ""))
	if output, _ := exec.Command("werkbaum", "tickets", plan).CombinedOutput(); !bytes.Contains(output, []byte("revoked")) || bytes.Contains(output, []byte(g.token)) {
		t.Errorf("with a revoked token: %s", output)
	}
	run(t, dir, "werkbaum", "logout", g.url)
}

// createAndLink does what the window does, with the token that another process has stored.
func createAndLink(t *testing.T, text string) string {
	profile, err := store.Open(os.Getenv("WERKBAUM_PROFILE"), store.Options{})
	expect.NoError(t, err)
	sites, err := (&tracker.Accounts{Profile: profile.Settings}).Sites()
	expect.NoError(t, err)
	site := sites[0]
	if projects, err := site.Projects(t.Context()); len(projects) != 3 {
		t.Fatalf("projects over two pages: %v, %v", projects, err)
	}
	edit := func(edit func(*outline.Draft) error) error {
		d := outline.NewDraft(notation.Parse(text))
		err := edit(d)
		text = d.Text()
		return err
	}
	_, err = new(tracker.Creator).Create(t.Context(), tracker.Order{Site: site, Project: "lead/move", Tree: notation.Parse(text), Stories: []int{1}}, edit, nil)
	expect.NoError(t, err)
	if newest, err := site.Newest(t.Context(), tracker.Request{Project: "lead/move"}); err != nil || newest[0].Ref.Number != 2 || newest[0].Created.IsZero() {
		t.Errorf("the newest are %+v, %v", newest, err)
	}
	found, err := site.Find(t.Context(), "#1", "lead/move")
	if err != nil || found.Assignee != "lead" {
		t.Fatalf("found %+v, %v", found, err)
	}
	expect.NoError(t, edit(func(d *outline.Draft) error { return site.Link(d, 2, found.Ref) }))
	return text
}

func nowhereIn(t *testing.T, secret string, dirs ...string) {
	for _, dir := range dirs {
		expect.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			data, err := os.ReadFile(path)
			if bytes.Contains(data, []byte(secret)) {
				t.Errorf("%s holds the token", path)
			}
			return err
		}))
	}
}
