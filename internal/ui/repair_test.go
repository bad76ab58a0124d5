package ui

import (
	"os"
	"slices"
	"testing"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
)

func TestADamagedDocumentIsRepairedAndPutAway(t *testing.T) {
	profile := newProfile(t, "Plan")
	path := storetest.Add(t, profile, "launch", "Launch\n- budget 1000").Path
	storetest.Damage(t, path, storetest.Harms["a bit in the newer header"])
	r := newRig(t, profile)

	r.documents.open(workspace.Document("launch"))
	r.untilDialog("“launch” is damaged")
	r.tap("Repair")
	r.untilDialog("launch (repaired)")
	r.untilText("Launch\n- budget 1000")
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	r.tap("Put the Damaged One Away")
	r.until("it to leave the list", func() bool {
		return !slices.ContainsFunc(r.Workspace.List(), func(entry store.Entry) bool { return entry.ID == "launch" })
	})
}

func TestAboutLeadsToTheNotices(t *testing.T) {
	r := newRig(t, newProfile(t, "Plan"))
	r.run("About")
	r.tap("Licences")
	r.untilDialog("Licences")
}
