package server_test

import (
	"fmt"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"werkbaum/internal/live"
	"werkbaum/internal/live/server"
)

const (
	invalid      = "Ungültige Anfrage"
	notFound     = "Dokument nicht gefunden"
	inapplicable = "Diff nicht anwendbar"
	insertX      = `{"op":"insert","index":0,"lines":["x"]}`
)

func TestDocumentLifeCycle(t *testing.T) {
	h := start(t, server.Options{})
	h.get("/api/v1/info").is(200, `{"name":"werkbaum-desktop","version":"1.2.3"}`)
	d := h.create("a\r\nb")
	document := func(title, content string, version, second int) string {
		return fmt.Sprintf(`{"id":%q,"title":%q,"content":%q,"version":%d,"createdAt":"2030-01-02T03:04:05Z","updatedAt":"2030-01-02T03:04:0%dZ"}`, path.Base(d), title, content, version, second)
	}
	h.get(d).is(200, document("Plan", "a\r\nb", 1, 5)).header("Content-Type", "application/json")
	h.clock.Advance(time.Second)
	h.do("PUT", d, `{"title":"Shed","content":"","expectedVersion":99}`).is(200, document("Shed", "", 2, 6))
	h.do("PATCH", d+"/title", `{"title":"Barn","expectedVersion":1}`).problem(409, "Konflikt")
	h.do("PATCH", d+"/title", `{"title":" Barn ","expectedVersion":2}`).is(200, document("Barn", "", 3, 6))
	h.do("POST", d+"/restore", "").problem(409, "Konflikt")
	h.do("DELETE", d, "").is(204, "")

	h.get(d).problem(404, notFound)
	h.do("DELETE", d, "").problem(404, notFound)
	h.do("PUT", d, `{"title":"x","content":""}`).problem(404, notFound)
	h.do("PATCH", d+"/title", `{"title":"x","expectedVersion":4}`).problem(404, notFound)
	h.patch(d, 4, "", "", "").problem(404, "Dokument gelöscht")
	h.get(d+"/changes?since=3").is(200, `{"fromVersion":3,"currentVersion":4,"ops":[],"events":[{"version":4,"changeType":"DELETED"}]}`)

	h.do("POST", d+"/restore", `{"version":4}`).problem(404, notFound)
	h.do("POST", d+"/restore", `{"version":9}`).problem(404, notFound)
	h.do("POST", d+"/restore", `{"version":null}`).is(200, document("Barn", "", 5, 6))
	h.do("POST", d+"/restore", `{"version":1}`).is(200, document("Plan", "a\r\nb", 6, 6))
	h.do("DELETE", d, "").has(204)
	h.do("POST", d+"/restore", `{"version":2}`).is(200, document("Shed", "", 8, 6))
	h.history(d, "1 CREATED 2 UPDATED 3 RENAMED 4 DELETED 5 RESTORED 6 ROLLED_BACK 7 DELETED 8 RESTORED")
}

func TestAnUnknownIDGives404(t *testing.T) {
	h := start(t, server.Options{})
	for _, request := range [][3]string{
		{"GET"}, {"DELETE"}, {"PUT", "", `{"title":"x","content":""}`},
		{"PATCH", "/content", h.patchBody(1, "", "", "")}, {"PATCH", "/title", `{"title":"x","expectedVersion":1}`},
		{"GET", "/changes?since=0"}, {"GET", "/history"}, {"POST", "/restore"},
	} {
		h.do(request[0], unknown+request[1], request[2]).problem(404, notFound)
	}
}

func TestMalformedRequests(t *testing.T) {
	h := start(t, server.Options{})
	d := h.create("a")
	for _, body := range []string{
		"", "{", "[]", `{"title":"x"}`, `{"title":"x","content":null}`, `{"content":""}`, `{"title":"","content":""}`,
		`{"title":"x","content":""} 1`, "{\"title\":\"\xff\",\"content\":\"\"}",
		`{"title":"` + strings.Repeat("🌳", 128) + `","content":""}`,
		`{"title":"x","content":"` + strings.Repeat(`\n`, 500_001) + `"}`,
	} {
		h.do("POST", documents, body).problem(400, invalid)
		h.do("PUT", d, body).problem(400, invalid)
	}
	for _, ops := range []string{
		`null`, `{"op":"move","index":0,"count":0}`, `{"op":"insert"}`, `{"op":"insert","index":-1}`, `{"op":"insert","index":2147483648}`,
		`{"op":"delete","index":0}`, `{"op":"replace","index":0,"count":null}`, `{"op":"delete","index":0,"count":-1}`,
		strings.Repeat(insertX+",", live.MaxOps) + insertX,
	} {
		h.patch(d, 1, "a", ops, "").problem(400, invalid)
	}
	long := `"` + strings.Repeat("n", 65) + `"`
	for _, member := range []string{`"baseVersion":null`, `"checksum":null`, `"clientId":null`, `"seq":null`, `"ops":null`, `"clientId":` + long, `"displayName":` + long} {
		h.patch(d, 1, "a", "", ","+member).problem(400, invalid)
	}
	for _, query := range []string{"", "since=-1", "since=x", "since=0&wait=-1", "since=0&wait=x"} {
		h.get(d+"/changes?"+query).problem(400, invalid)
	}
	h.do("PATCH", d+"/title", `{"title":"  ","expectedVersion":1}`).problem(400, invalid)
	h.do("PATCH", d+"/title", `{"title":"x"}`).problem(400, invalid)
	h.get(documents+"/nonsense").problem(400, invalid)
	h.history(d, "1 CREATED")
}

func TestPatching(t *testing.T) {
	h := start(t, server.Options{})
	d := h.create("a\r\nb")
	h.patch(d, 1, "a\nb", insertX, `,"displayName":null,"milestone":null,"other":1`).is(200, `{"version":2,"opsSinceBase":[]}`)
	h.patch(d, 1, "a\nb", `{"op":"replace","index":1,"count":1,"lines":["B"]}`, "").is(200, `{"version":3,"opsSinceBase":[`+insertX+`]}`)
	h.patch(d, 1, "a\nb", `{"op":"delete","index":1,"count":1}`, "").header("Content-Type", "application/json").
		is(409, `{"currentVersion":3,"opsSinceBase":[`+insertX+`,{"op":"replace","index":1,"count":1,"lines":["B"]}]}`)
	h.patch(d, 4, "x\na\nB", "", "").problem(422, inapplicable)
	h.patch(d, 3, "other", "", "").problem(422, inapplicable)
	h.patch(d, 3, "x\na\nB", `{"op":"delete","index":3,"count":1}`, "").problem(422, inapplicable)
	h.patch(d, 3, "x\na\nB", "", `,"seq":3`).is(200, `{"version":4,"opsSinceBase":[]}`) // failures used up no seq
	h.get(d).has(200, `"content":"x\na\nB"`)
}

func TestTheLimitsOfAPatch(t *testing.T) {
	h := start(t, server.Options{})
	h.patch(h.create(""), 1, "", strings.Repeat(insertX+",", live.MaxOps-1)+insertX, "").has(200)
	full := strings.Repeat("🌳", live.MaxText/2-1)
	d := h.create(full)
	h.patch(d, 1, full, `{"op":"insert","index":0,"lines":["xy"]}`, "").problem(400, invalid)
	h.patch(d, 1, full, insertX, "").has(200)
	h.create(full + full)
}

func TestARepeatedSeqGetsItsAnswerAgain(t *testing.T) {
	h := start(t, server.Options{})
	d, other := h.create("a"), h.create("a")
	h.patch(d, 1, "a", insertX, `,"clientId":"first"`).has(200)
	const answer = `{"version":3,"opsSinceBase":[` + insertX + `]}`
	h.patch(d, 1, "a", insertX, `,"seq":7`).is(200, answer)
	h.do("DELETE", d, "").has(204)
	h.restart()
	h.patch(d, 99, "anything", "", `,"seq":7`).is(200, answer)
	h.patch(d, 1, "a", "", `,"seq":6`).problem(422, inapplicable)
	h.patch(other, 1, "a", "", `,"seq":0`).is(200, `{"version":2,"opsSinceBase":[]}`)
	h.history(d, "1 CREATED 4 DELETED")
}

func TestConcurrentWritesEachMakeOneVersion(t *testing.T) {
	h := start(t, server.Options{})
	d := h.create("a")
	var writers sync.WaitGroup
	for i := range 60 {
		checksummed := []string{"a", "a", "wrong"}[i%3] // a refusal must not spoil its batch
		body := h.patchBody(1, checksummed, insertX, fmt.Sprintf(`,"clientId":"c%d","seq":1`, i/3*3+i%3/2))
		writers.Go(func() { h.do("PATCH", d+"/content", body) })
	}
	writers.Wait()
	h.get(d).has(200, `"content":"`+strings.Repeat(`x\n`, 20)+`a","version":21`)
}

func TestFeed(t *testing.T) {
	h := start(t, server.Options{})
	d := h.create("")
	h.get(d+"/changes?since=0").header("Cache-Control", "no-store").
		is(200, `{"currentVersion":1,"content":"","events":[{"version":1,"changeType":"CREATED"}]}`)
	h.patch(d, 1, "", insertX, `,"displayName":"Kim"`).has(200)
	h.do("PATCH", d+"/title", `{"title":"Barn","expectedVersion":2}`).has(200)
	h.get(d+"/changes?since=1").is(200, `{"fromVersion":1,"currentVersion":3,"ops":[`+insertX+`],"events":[`+
		`{"version":2,"changeType":"UPDATED","clientId":"c","displayName":"Kim"},{"version":3,"changeType":"RENAMED","title":"Barn"}]}`)
	h.get(d+"/changes?since=3&wait=0").is(204, "").header("Cache-Control", "no-store")
	h.get(d+"/changes?since=9223372036854775807&wait=0").is(204, "")
}

func TestAFeedIsHeldUntilAWriteOrItsTime(t *testing.T) {
	h := start(t, server.Options{})
	d := h.create("")
	held := func(query string) <-chan answer {
		answers := make(chan answer, 1)
		go func() { answers <- h.get(d + "/changes?" + query) }()
		h.must(h.clock.BlockUntilContext(t.Context(), 1))
		return answers
	}
	woken := held("since=1")
	h.clock.Advance(live.MaxWait - 1)
	h.patch(d, 1, "", "", "").has(200)
	(<-woken).has(200, `"currentVersion":2`)

	capped := held("since=3&wait=3600")
	h.patch(d, 2, "", "", "").has(200)
	h.clock.Advance(live.MaxWait)
	(<-capped).is(204, "")
}

func TestMilestonesAndPruning(t *testing.T) {
	h := start(t, server.Options{})
	d := h.create("")
	version := 1
	write := func(after time.Duration, more string) {
		h.clock.Advance(after)
		h.patch(d, version, "", "", more).has(200)
		version++
	}
	write(0, "")                                      // 2
	write(30*time.Second-time.Millisecond, "")        // 3, promoted by the next
	write(30*time.Second, "")                         // 4
	write(0, `,"milestone":true,"displayName":"Kim"`) // 5
	write(0, "")                                      // 6
	h.history(d, "1 CREATED 3 UPDATED 5 UPDATED 6 UPDATED")
	h.get(d+"/history").has(200, `{"documentId":"`+path.Base(d)+`","version":5,"title":"Plan","content":"","changeType":"UPDATED",`+
		`"timestamp":"2030-01-02T03:05:04.999Z","clientId":"c","displayName":"Kim"}`)

	write(5*time.Minute, "") // 7; of the others only 2 is older than that
	h.get(d+"/changes?since=2").has(200, `{"currentVersion":7,"content":""`)
	h.get(d+"/changes?since=4").has(200, `"fromVersion":4`)
	h.patch(d, 2, "", "", "").problem(422, inapplicable)
	h.do("POST", d+"/restore", `{"version":2}`).problem(404, notFound)

	h.do("POST", d+"/restore", `{"version":1}`).has(200)
	h.history(d, "1 CREATED 3 UPDATED 5 UPDATED 6 UPDATED 7 UPDATED 8 ROLLED_BACK")
}
