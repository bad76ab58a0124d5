package live_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"werkbaum/internal/live"
	"werkbaum/test/expect"
)

type vector struct {
	Name, Kind          string
	Text, Base, Current string
	Ops                 live.Ops
	Onto, Want          json.RawMessage
}

type outcome struct {
	Text            string
	Ops             live.Ops
	Error, Conflict bool
}

func TestConformance(t *testing.T) {
	data, err := os.ReadFile("testdata/live.jsonl")
	expect.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		v := parse[vector](t, []byte(line))
		t.Run(v.Name, func(t *testing.T) {
			switch v.Kind {
			case "checksum":
				expect.Alike(t, live.Checksum(v.Text), parse[string](t, v.Want))
			case "apply":
				text, err := live.Apply(v.Base, v.Ops)
				expect.Alike(t, outcome{Text: text, Error: err != nil}, parse[outcome](t, v.Want))
			case "rebase":
				checkRebase(t, v)
			default:
				t.Fatalf("unknown kind %q", v.Kind)
			}
		})
	}
}

func checkRebase(t *testing.T, v vector) {
	foreign := live.Diff(v.Base, v.Current)
	written, err := json.Marshal(foreign)
	expect.NoError(t, err)
	expect.Alike(t, string(written), string(v.Onto))
	moved, ok := live.Rebase(v.Ops, foreign)
	got := outcome{Ops: moved, Conflict: !ok}
	if ok {
		got.Text, err = live.Apply(v.Current, moved)
		expect.NoError(t, err)
	}
	expect.Alike(t, got, parse[outcome](t, v.Want))
}

func parse[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	expect.NoError(t, json.Unmarshal(data, &value))
	return value
}
