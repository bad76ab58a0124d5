package docsync

import (
	"testing"
	"time"

	"werkbaum/internal/store"
)

func TestMeaning(t *testing.T) {
	type edit func(*store.Entry)
	var (
		same     edit = func(*store.Entry) {}
		absent   edit = func(e *store.Entry) { *e = store.Entry{} }
		deleted  edit = func(e *store.Entry) { e.DeletedAt = time.Unix(1, 0) }
		again    edit = func(e *store.Entry) { e.DeletedAt = time.Unix(2, 0) }
		renamed  edit = func(e *store.Entry) { e.Name = "Other" }
		typed    edit = func(e *store.Entry) { e.Revision, e.Run, e.Preview = 2, "theirs", "new" }
		ownWrite edit = func(e *store.Entry) { e.Revision, e.Run = 2, "ours" }
		live     edit = func(e *store.Entry) { e.Kind = store.Live }
		erased   edit = func(e *store.Entry) { e.Revision, e.Erased = 2, true }
		version  edit = func(e *store.Entry) { e.VersionStamp++ }
		saved    edit = func(e *store.Entry) { e.Origin.Hash = "new" }
		damaged  edit = func(e *store.Entry) { *e = store.Entry{ID: "plan", State: store.Damaged} }
	)
	both := func(a, b edit) edit { return func(e *store.Entry) { a(e); b(e) } }
	for name, c := range map[string]struct {
		known, stored edit
		want          Change
	}{
		"nothing":             {same, same, 0},
		"created":             {absent, same, Added},
		"created and deleted": {absent, deleted, 0},
		"never stored":        {absent, absent, 0},
		"restored":            {deleted, same, Added},
		"revived by typing":   {deleted, typed, Added | NewPreview},
		"renamed":             {same, renamed, Renamed},
		"deleted":             {same, deleted, Removed},
		"still deleted":       {deleted, deleted, 0},
		"deleted again":       {deleted, again, 0},
		"vanished":            {same, absent, Removed},
		"erased":              {deleted, both(deleted, erased), 0},
		"text":                {same, typed, NewPreview},
		"own text":            {same, ownWrite, 0},
		"live text":           {live, both(live, typed), NewPreview},
		"versions":            {same, version, NewVersions},
		"saved":               {same, saved, NewOrigin},
		"damaged":             {same, damaged, NewState},
		"found damaged":       {absent, damaged, Added},
	} {
		known := store.Entry{ID: "plan", Meta: store.Meta{Name: "Plan"}, Revision: 1}
		stored := known
		c.known(&known)
		c.stored(&stored)
		if got := Meaning(known, stored); got != c.want {
			t.Errorf("%s: got %07b, want %07b", name, got, c.want)
		}
	}
}
