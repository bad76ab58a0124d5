package server_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"werkbaum/internal/live/server"
)

func (h *harness) file() string { return filepath.Join(h.dir, server.FileName) }

func (h *harness) data() []byte {
	data, err := os.ReadFile(h.file())
	h.must(err)
	return data
}

// damage changes some bytes of the data file while the server is stopped.
func (h *harness) damage(from, to string) {
	h.Helper()
	h.must(h.Close())
	data := h.data()
	if !bytes.Contains(data, []byte(from)) {
		h.Fatalf("the file lacks %q", from)
	}
	h.must(os.WriteFile(h.file(), bytes.ReplaceAll(data, []byte(from), []byte(to)), 0o600))
	h.open()
}

func TestADamagedTextIsNotServedAndTheOthersAre(t *testing.T) {
	h := start(t, server.Options{Password: "pw"})
	d, other := h.create("first"), h.create("other")
	h.do("PUT", d, `{"title":"Plan","content":"budget 1000"}`).has(200)
	h.damage("budget 1000", "budget 9000")

	h.get(d).has(500, "damaged")
	h.get(d + "/changes?since=1").has(500)
	h.history(d, "1 CREATED")
	if list := h.getAs(documents, "werkbaum:pw").has(200, "other").Body.String(); strings.Contains(list, "budget") {
		t.Errorf("listed %s", list)
	}
	if logged := h.log.String(); !strings.Contains(logged, "damaged") || strings.Contains(logged, filepath.Base(d)) {
		t.Errorf("logged %q", logged)
	}
	h.patch(other, 1, "other", insertX, "").has(200)
	h.do("POST", d+"/restore", `{"version":1}`).has(200, `"content":"first"`)
	h.get(d).has(200, `"version":3`)
}

func TestAFailingWriteTakesNoOtherWithIt(t *testing.T) {
	h := start(t, server.Options{Quota: 1 << 20})
	tooLarge := fmt.Sprintf(`{"title":"Plan","content":"%s"}`, strings.Repeat("x", 1<<20))
	d := h.create("a")
	h.patch(d, 1, "a", insertX, "").has(200)
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			// It promotes version 2 before it is refused.
			if code := h.do("PUT", d, tooLarge).Code; code != 507 {
				t.Errorf("a large write gets %d", code)
			}
		})
		writers.Go(func() {
			if code := h.do("POST", documents, newPlan).Code; code != 201 {
				t.Errorf("a small write gets %d", code)
			}
		})
	}
	writers.Wait()
	h.patch(d, 2, "x\na", insertX, "").has(200)
	h.history(d, "1 CREATED 3 UPDATED")
}

// Whatever is hit, a document is served as it was last written, or not at all.
func TestNoDamageServesAWrongText(t *testing.T) {
	h := start(t, server.Options{})
	want := map[string]string{}
	for range 6 {
		w := h.typist(25)
		for range 3 {
			w.tickNext(`,"milestone":true`)
		}
		want[w.path] = h.get(w.path).Body.String()
	}
	sound := bytes.TrimRight(h.data(), "\x00")
	size := len(h.data())
	const page = 4096
	random, refused, tries := rand.New(rand.NewPCG(3, 4)), 0, 0
	try := func(what string, hit func(data []byte)) {
		data := append(make([]byte, 0, size), sound...)[:size]
		hit(data)
		tries++
		switch served, err := h.servedFrom(data, want); {
		case errors.Is(err, server.ErrDamaged):
			refused++
		case err != nil:
			t.Errorf("%s: %v", what, err)
		case served == 0 && strings.HasPrefix(what, "byte"):
			refused++
		}
	}
	for at := 0; at < len(sound); at += page {
		try(fmt.Sprint("page ", at/page), func(data []byte) { clear(data[at:][:page]) })
		// The start of a page says where its records and its children are.
		for _, within := range []int{80, 80, 80, 80, page} {
			offset, bit := at+random.IntN(within), random.IntN(8)
			try(fmt.Sprint("byte ", offset, " bit ", bit), func(data []byte) { data[offset] ^= 1 << bit })
		}
	}
	if refused > tries/10 {
		t.Errorf("%d of %d damaged files serve nothing", refused, tries)
	}
}

// servedFrom starts a server on the data, and counts the documents that it serves.
func (h *harness) servedFrom(data []byte, want map[string]string) (served int, err error) {
	damaged := &harness{TB: h.TB, dir: h.TempDir()}
	h.must(os.WriteFile(damaged.file(), data, 0o600))
	if damaged.Server, err = server.Open(damaged.dir, h.options); err != nil {
		return 0, err
	}
	for path, body := range want {
		if got := damaged.get(path); got.Code == 200 && got.Body.String() == body {
			served++
		} else if got.Code != 500 {
			err = fmt.Errorf("served %d %.200s", got.Code, got.Body)
		}
	}
	return served, errors.Join(err, damaged.Close())
}
