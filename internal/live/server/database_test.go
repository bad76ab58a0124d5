package server_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/live/server"
)

func TestAFailedCommitChangesNothingAndLogsNoAddress(t *testing.T) {
	h := start(t, server.Options{})
	d := h.create("a")
	remove := failpoint.Install(func(string) error { return errors.New("no space left") })
	h.patch(d, 1, "a", insertX, `,"seq":1`).has(500)
	remove()
	if logged := h.log.String(); !strings.Contains(logged, "no space left") || strings.Contains(logged, path.Base(d)) {
		t.Errorf("logged %q", logged)
	}
	h.history(d, "1 CREATED")
	h.patch(d, 1, "a", "", `,"seq":1`).has(200)
	h.get(d).has(200, `"content":"a","version":2`)
}

// fixture is a data file of a released format, which every later version must read.
func fixture(t *testing.T, name string) []byte {
	packed, err := os.ReadFile("testdata/" + name + ".db.gz")
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryFormatOpensWhole(t *testing.T) {
	for _, name := range []string{"format1", "format2"} {
		t.Run(name, func(t *testing.T) { opensWhole(t, fixture(t, name)) })
	}
}

func opensWhole(t *testing.T, data []byte) {
	const d = documents + "/1e56c785-df4e-48b6-bef5-bb765acd9766"
	h := start(t, server.Options{})
	h.must(h.Close())
	h.must(os.WriteFile(filepath.Join(h.dir, server.FileName), data, 0o600))
	h.open()
	h.get(d).has(200, `"title":"Barn","content":"x\nShed\n- Tür","version":3,"createdAt":"2030-01-02T03:04:05Z"`)
	h.history(d, "1 CREATED 3 RENAMED")
	h.get(d+"/changes?since=1").has(200, `"ops":[`+insertX+`]`, `"clientId":"c","displayName":"Kim"`)
	h.patch(d, 1, "", "", `,"seq":1`).is(200, `{"version":2,"opsSinceBase":[]}`)
}

func withFormat(h *harness, data []byte, format string) []byte {
	file := filepath.Join(h.TempDir(), "edited")
	h.must(os.WriteFile(file, data, 0o600))
	db, err := bolt.Open(file, 0o600, nil)
	h.must(err)
	h.must(db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("format"), []byte(format)) }))
	h.must(db.Close())
	data, err = os.ReadFile(file)
	h.must(err)
	return data
}

func TestABadDataFileIsRefusedAndLeftAlone(t *testing.T) {
	h, sound, metaPages := start(t, server.Options{}), fixture(t, "format1"), 2*4096
	for name, test := range map[string]struct {
		data []byte
		want error
	}{
		"empty":       {nil, server.ErrDamaged},
		"a text":      {[]byte("- [ ] Roof\n"), server.ErrDamaged},
		"cut short":   {sound[:metaPages+100], server.ErrDamaged},
		"overwritten": {append(sound[:metaPages:metaPages], bytes.Repeat([]byte{0xab}, len(sound))...), server.ErrDamaged},
		"no format":   {withFormat(h, sound, ""), server.ErrDamaged},
		"newer":       {withFormat(h, sound, "3"), server.ErrNewer},
	} {
		file := filepath.Join(t.TempDir(), server.FileName)
		h.must(os.WriteFile(file, test.data, 0o600))
		if _, err := server.Open(filepath.Dir(file), h.options); !errors.Is(err, test.want) || !strings.Contains(err.Error(), file) {
			t.Errorf("%s: %v", name, err)
		}
		if after, err := os.ReadFile(file); err != nil || !bytes.Equal(after, test.data) {
			t.Errorf("%s: the file was touched (%v)", name, err)
		}
	}
	if _, err := server.Open(h.dir, h.options); !errors.Is(err, server.ErrBusy) {
		t.Errorf("busy: %v", err)
	}
}
