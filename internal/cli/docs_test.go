package cli_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/cli"
	"werkbaum/internal/failpoint"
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
