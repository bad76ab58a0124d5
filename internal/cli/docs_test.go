package cli_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/cli"
	"werkbaum/internal/failpoint"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/lock"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

// runDocs runs `werkbaum docs` on a profile, expects an exit code and returns all output.
func runDocs(t *testing.T, profile *store.Profile, code int, input string, args ...string) string {
	t.Helper()
	cmd := exec.Command("werkbaum", append([]string{"--profile", profile.Dir(), "docs"}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		t.Fatalf("docs %v: %v, want exit code %d\n%s", args, err, code, output)
	}
	return string(output)
}

func TestDocsWhileAWindowHoldsTheDocument(t *testing.T) {
	profile := storetest.New(t, store.Options{})
	storetest.Add(t, profile, "plan", "typed\r\n")
	held, err := lock.Try(profile.LockPath("plan"), lock.Window)
	if err != nil {
		t.Fatal(err)
	}

	message := runDocs(t, profile, 3, "new", "put", "plan")
	if want := fmt.Sprintf(`"plan" is held by a window (process %d on `, os.Getpid()); !strings.Contains(message, want) {
		t.Errorf("got %q, want it to hold %q", message, want)
	}
	if got := runDocs(t, profile, 0, "", "cat", "plan"); got != "typed\r\n" {
		t.Errorf("a refused put left %q", got)
	}
	if list := runDocs(t, profile, 0, "", "list", "--json"); strings.Count(list, `"held": true`) != 1 {
		t.Errorf("want one held document in %s", list)
	}
	for _, args := range [][]string{{"put", "plan", "--force"}, {"rename", "plan", "Other"}, {"rm", "plan"}, {"restore", "plan"}} {
		runDocs(t, profile, 0, "forced", args...)
	}

	if err := held.Release(); err != nil {
		t.Fatal(err)
	}
	runDocs(t, profile, 0, "free", "put", "plan")
	runDocs(t, profile, 0, "last", "put", "plan")
	if got, want := storetest.VersionTexts(t, profile, "plan"), []string{"free", "forced", "typed\r\n"}; !slices.Equal(got, want) {
		t.Errorf("versions %q, want %q", got, want)
	}
}

func TestDocsPutWaitsForAnotherCommand(t *testing.T) {
	profile := storetest.New(t, store.Options{})
	storetest.Add(t, profile, "plan", "old")
	other, err := lock.Try(profile.LockPath("plan"), lock.Command)
	if err != nil {
		t.Fatal(err)
	}
	var asked time.Time
	defer failpoint.Install(func(name string) error {
		if name != "lock.take" {
			return nil
		}
		if asked = cmp.Or(asked, time.Now()); time.Since(asked) > 300*time.Millisecond {
			return other.Release()
		}
		return nil
	})()
	cmd := cli.New(nil)
	cmd.SetArgs([]string{"--profile", profile.Dir(), "--lang", "en", "docs", "put", "plan"})
	cmd.SetIn(strings.NewReader("new"))
	if err := cmd.Execute(); err != nil {
		t.Fatal(err)
	}
	if got := runDocs(t, profile, 0, "", "cat", "plan"); got != "new" {
		t.Errorf("got %q", got)
	}
}

func TestDocsPutNamesAnUnnamedDocument(t *testing.T) {
	profile := storetest.New(t, store.Options{})
	if _, err := profile.Create(store.Draft{ID: "unnamed"}); err != nil {
		t.Fatal(err)
	}
	runDocs(t, profile, 0, "[ ] Harvest (M)\n", "put", "unnamed")
	runDocs(t, profile, 0, "", "cat", "Harvest")
}

func TestDocsPutMergesBesideAWindow(t *testing.T) {
	profile, base := storetest.New(t, store.Options{}), filepath.Join(t.TempDir(), "base")
	storetest.Add(t, profile, "plan", "Plan\n  - [~] Roof\n  - Walls\n")
	held, err := lock.Try(profile.LockPath("plan"), lock.Window)
	if err = cmp.Or(err, os.WriteFile(base, []byte("Plan\n  - Roof\n  - Walls\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = held.Release() }()
	said := runDocs(t, profile, 0, "Plan\n  - Roof (S)\n  - Walls\n", "put", "plan", "--base", base)
	if got := runDocs(t, profile, 0, "", "cat", "plan"); got != "Plan\n  - [~] Roof (S)\n  - Walls\n" || said != "" {
		t.Errorf("got %q, and the message %q", got, said)
	}
	if said = runDocs(t, profile, 0, "Plan\n  - [x] Roof\n  - Walls\n", "put", "plan", "--base", base); !strings.Contains(said, "overwritten") {
		t.Errorf("a collision got the message %q", said)
	}
}

func TestDocsListHidesAPasswordAndItsIDWorks(t *testing.T) {
	const address = "https://kim:secret@example.org/plan"
	profile := storetest.New(t, store.Options{})
	meta := store.Meta{Name: "Example", Kind: store.URL, Source: address}
	if _, err := profile.Create(store.Draft{ID: store.URLID(address), Meta: meta, Text: "Plan"}); err != nil {
		t.Fatal(err)
	}
	said := runDocs(t, profile, 0, "", "list") + runDocs(t, profile, 0, "", "list", "--json") + runDocs(t, profile, 2, "", "cat", "Example")
	id := regexp.MustCompile(`(\S+) +url `).FindStringSubmatch(said)
	if strings.Contains(said, "secret") || id == nil || runDocs(t, profile, 0, "", "cat", id[1]) != "Plan" {
		t.Errorf("got %s", said)
	}
}

func TestCommandsReadAPlanFromAnywhere(t *testing.T) {
	const text = "[ ] Roof (S)\n"
	profile := storetest.New(t, store.Options{})
	storetest.Add(t, profile, "plan", text)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }))
	defer site.Close()
	link := livetest.Start(t).Share("Plan", text).Link()
	for _, plan := range []string{"--doc=plan", strings.Replace(site.URL, "//", "//kim:secret@", 1), link} {
		for command, want := range map[string]string{"check": "", "next": "Roof", "export": "<svg"} {
			output, err := exec.Command("werkbaum", "--profile", profile.Dir(), command, plan).CombinedOutput()
			if got := string(output); err != nil || !strings.Contains(got, want) || strings.Contains(got, "secret") || strings.Contains(got, "/documents/") {
				t.Errorf("%s %s: %v, %.200s", command, plan, err, got)
			}
		}
	}
}
