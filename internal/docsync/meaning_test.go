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
	all := func(c Change) [3]Change { return [3]Change{c, c, c} }
	for name, c := range map[string]struct {
		known, stored edit
		want          [3]Change // when Listed, Following and Editing
	}{
		"nothing":             {same, same, all(0)},
		"created":             {absent, same, all(Added)},
		"created and deleted": {absent, deleted, [3]Change{0, DeletedElsewhere, DeletedElsewhere}},
		"never stored":        {absent, absent, all(0)},
		"restored":            {deleted, same, [3]Change{Added, Added | Revived, Added | Revived}},
		"revived by typing":   {deleted, typed, [3]Change{Added | NewPreview, Added | NewPreview | Revived | FollowText, Added | NewPreview | Revived | EditedElsewhere}},
		"renamed":             {same, renamed, all(Renamed)},
		"deleted":             {same, deleted, [3]Change{Removed, DeletedElsewhere, DeletedElsewhere}},
		"still deleted":       {deleted, deleted, all(0)},
		"deleted again":       {deleted, again, [3]Change{0, DeletedElsewhere, DeletedElsewhere}},
		"vanished":            {same, absent, [3]Change{Removed, DeletedElsewhere, DeletedElsewhere}},
		"erased":              {deleted, both(deleted, erased), all(0)},
		"text":                {same, typed, [3]Change{NewPreview, NewPreview | FollowText, NewPreview | EditedElsewhere}},
		"own text":            {same, ownWrite, all(0)},
		"live text":           {live, both(live, typed), all(NewPreview)},
		"versions":            {same, version, all(NewVersions)},
		"saved":               {same, saved, all(NewOrigin)},
		"damaged":             {same, damaged, all(NewState)},
		"found damaged":       {absent, damaged, all(Added)},
	} {
		for stance, want := range c.want {
			known := store.Entry{ID: "plan", Meta: store.Meta{Name: "Plan"}, Revision: 1}
			stored := known
			c.known(&known)
			c.stored(&stored)
			if got := Meaning(Known{known, Stance(stance), "ours"}, stored, stored.ID != ""); got != want {
				t.Errorf("%s, stance %d: got %011b, want %011b", name, stance, got, want)
			}
		}
	}
}
