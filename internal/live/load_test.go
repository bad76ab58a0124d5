package live_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
)

const (
	loadDocuments = 20
	loadWriters   = 10 // on each document
	loadLines     = 300
	loadEdits     = 5 // by each writer
	loadInterval  = 2 * time.Second
)

// BenchmarkLoopback has 200 sessions edit 20 documents on one server, each at a
// random moment in every two seconds. It reports the time from handing an edit
// over for sending to its showing in another writer's text.
func BenchmarkLoopback(b *testing.B) {
	var delays []time.Duration
	for b.Loop() {
		delays = append(delays, runLoad(b)...)
	}
	slices.Sort(delays)
	for unit, percentile := range map[string]int{"median-ms": 50, "p95-ms": 95, "p99-ms": 99} {
		b.ReportMetric(delays[len(delays)*percentile/100].Seconds()*1000, unit)
	}
}

func runLoad(b *testing.B) []time.Duration {
	server := livetest.Start(b)
	ctx, cancel := context.WithTimeout(b.Context(), 3*loadEdits*loadInterval)
	defer cancel()
	var running sync.WaitGroup
	writers := make([]loadWriter, loadDocuments*loadWriters)
	for group := range slices.Chunk(writers, loadWriters) {
		address := server.Share("Plan", longText(loadLines, func(int) bool { return true }))
		for line := range group {
			group[line] = loadWriter{line: line, address: address, start: server.Get(address)}
		}
	}
	for i := range writers {
		running.Go(func() { writers[i].run(ctx, b, rand.New(rand.NewPCG(uint64(i), 1))) })
	}
	running.Wait()
	var delays []time.Duration
	for _, w := range writers {
		delays = append(delays, w.delays...)
	}
	return delays
}

// loadWriter owns one line, to which it appends the time of each edit.
type loadWriter struct {
	line    int
	address live.Address
	start   live.Document
	seen    [loadWriters]int
	delays  []time.Duration
}

func (w *loadWriter) run(ctx context.Context, b *testing.B, random *rand.Rand) {
	woken, transport := make(chan struct{}, 1), &http.Transport{}
	defer transport.CloseIdleConnections()
	session := live.Start(live.Config{
		Address: w.address, Client: live.Client{Transport: transport}, Clock: clockwork.NewRealClock(),
		Save: func(live.Save) error { return nil },
		Wake: func() {
			select {
			case woken <- struct{}{}:
			default:
			}
		},
	}, live.NewState(w.start), "")
	defer session.Stop()
	typing := make(chan struct{}, loadEdits)
	for i := range time.Duration(loadEdits) {
		time.AfterFunc(time.Second+i*loadInterval+time.Duration(random.Int64N(int64(loadInterval))), func() { typing <- struct{}{} })
	}
	for edits := 0; edits < loadEdits || len(w.delays) < (loadWriters-1)*loadEdits || !session.Resting(); {
		select {
		case <-woken:
			session.Pump()
			w.look(b, session.State().Text)
		case <-typing:
			edits++
			session.Do(w.edit)
		case <-ctx.Done():
			b.Errorf("only %d edits arrived: %+v", len(w.delays), session.Status())
			return
		}
	}
}

func (w *loadWriter) edit(m *live.Machine, now time.Time) {
	lines := live.Lines(m.State().Text)
	lines[w.line] += fmt.Sprint(" ", now.UnixNano())
	m.Edit(live.Join(lines), now)
	m.Flush(now)
}

func (w *loadWriter) look(b *testing.B, text string) {
	for line, content := range strings.SplitN(text, "\n", loadWriters+1)[:loadWriters] {
		for _, stamp := range strings.Fields(content)[2+w.seen[line]:] {
			sent, err := strconv.ParseInt(stamp, 10, 64)
			if err != nil {
				b.Error(err)
			}
			if w.seen[line]++; line != w.line {
				w.delays = append(w.delays, time.Since(time.Unix(0, sent)))
			}
		}
	}
}
