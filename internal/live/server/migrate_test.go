package server_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/live/server"
)

// The fixture format1-history was written by release 1.0.0. This is the SHA-256
// of that release's answers: the list, and each document's history and feed.
const releasedAnswers = "57b1e92ddc2343132a2180f15170bd7f2557fc5c7f2b5eb8b217a117e3fdc35a"

func (h *harness) allAnswers(ids []string) string {
	all := h.getAs(documents, "werkbaum:pw").has(200).Body.String()
	for _, id := range ids {
		all += h.get(documents+"/"+id+"/history").has(200).Body.String() + h.get(documents+"/"+id+"/changes?since=2").has(200).Body.String()
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(all)))
}

var releasedIDs = []string{"149e0201-388f-4d13-8171-2e290300241b", "d7ca9e31-de01-4528-8e18-c116a908f493", "83f78b6d-2b2e-483e-a1d2-24e2c853bd71"}

// TestMain runs a server's start that is killed at a step, when a test asks for that.
func TestMain(m *testing.M) {
	step, dir, asked := strings.Cut(os.Getenv("WERKBAUM_TEST_KILL"), " ")
	if !asked {
		os.Exit(m.Run())
	}
	counts := map[string]int{}
	failpoint.Install(func(name string) error {
		if counts[name]++; fmt.Sprint(name, ":", counts[name]) == step {
			self, _ := os.FindProcess(os.Getpid()) // it exists
			return self.Kill()
		}
		return nil
	})
	_, err := server.Open(dir, server.Options{Log: log.Default()})
	fmt.Println("not killed:", err)
}

func TestAMigrationIsWholeAlsoAfterAKill(t *testing.T) {
	old := fixture(t, "format1-history")
	h := start(t, server.Options{Password: "pw"})
	h.must(h.Close())
	h.must(os.WriteFile(h.file(), old, 0o600))
	for _, step := range []string{"server.migrate:1", "server.migrate:3", "server.replace:1"} {
		child := exec.Command(os.Args[0])
		child.Env = append(os.Environ(), "WERKBAUM_TEST_KILL="+step+" "+h.dir)
		if output, err := child.CombinedOutput(); err == nil || len(output) > 0 {
			t.Fatalf("%s: %v, %s", step, err, output)
		}
		if !bytes.Equal(h.data(), old) {
			t.Fatalf("%s: the old file has changed", step)
		}
	}
	h.open()
	if got := h.allAnswers(releasedIDs); got != releasedAnswers {
		t.Errorf("the answers differ from the release's: %s", got)
	}
	if left, _ := filepath.Glob(h.file() + "?*"); len(left) > 0 || len(h.data()) >= len(old) {
		t.Errorf("%d bytes became %d, beside %v", len(old), len(h.data()), left)
	}
}

func TestAMigrationKeepsAFileThatItCouldNotReadWhole(t *testing.T) {
	h := start(t, server.Options{})
	h.must(h.Close())
	old := bytes.ReplaceAll(fixture(t, "format1"), []byte(`"changeType":"RENAMED"`), []byte(`"changeType";"RENAMED"`))
	h.must(os.WriteFile(h.file(), old, 0o600))
	h.open()
	h.get(documents+"/1e56c785-df4e-48b6-bef5-bb765acd9766").has(500, "damaged")
	kept, _ := filepath.Glob(h.file() + ".damaged-*")
	if len(kept) != 1 || !strings.Contains(h.log.String(), kept[0]) {
		t.Errorf("kept %v, and logged %q", kept, h.log.String())
	}
}
