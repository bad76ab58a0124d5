package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"werkbaum/test/expect"
)

// endless is one line that never ends.
type endless struct{}

func (endless) Read(into []byte) (int, error) {
	for i := range into {
		into[i] = 'a'
	}
	return len(into), nil
}

// Whatever read all of its input before it judged the size would run out of memory here.
func TestOversizedInputIsRefusedUnderAMemoryCap(t *testing.T) {
	const capped = `ulimit -d 400000 && GOMAXPROCS=2 exec "$0" "$@"` // KiB; threads' stacks count too
	d := start(t)
	huge := writeFile(t, d, "huge.werkbaum", strings.Repeat("a", 33<<20))
	expect.NoError(t, os.Truncate(huge, 8<<30))
	storage := filepath.Join(filepath.Dir(huge), "storage.json")
	expect.NoError(t, os.Link(huge, storage))
	tall := writeFile(t, d, "tall.werkbaum", strings.Repeat("a\n", 16_000_000))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.Copy(w, endless{}) // until the program hangs up
	}))
	defer server.Close()

	for _, c := range []struct {
		limit string
		args  []string
	}{
		{"32 MiB", []string{"check", "-"}},
		{"32 MiB", []string{"docs", "new", "Endless"}},
		{"32 MiB", []string{"next", huge}},
		{"32 MiB", []string{"export", huge, "-o", "huge.svg"}},
		{"32 MiB", []string{"import", huge}},
		{"256 MiB", []string{"import", storage}},
		{"500,000 lines", []string{"export", tall, "-o", "tall.svg"}},
		// These would open a window.
		{"32 MiB", []string{huge}},
		{"32 MiB", []string{server.URL}},
		{"500,000 lines", []string{tall}},
	} {
		cmd := d.Command("sh", append([]string{"-c", capped, program}, c.args...)...)
		cmd.Stdin = endless{}
		output, _ := cmd.CombinedOutput()
		if message := string(output); cmd.ProcessState.ExitCode() != 2 || strings.Count(message, "\n") != 1 || !strings.Contains(message, c.limit) {
			t.Errorf("%v: %s with\n%.500s\nwant exit code 2 and one line that names %s", c.args, cmd.ProcessState, message, c.limit)
		}
	}
}
