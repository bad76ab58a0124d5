package cli_test

import (
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

func TestDocsOnASharedDocument(t *testing.T) {
	profile, server := storetest.New(t, store.Options{}), livetest.Start(t)
	address := server.Share("Plan", "first")
	id, meta := address.DocumentID(), store.Meta{Name: "Plan", Kind: store.Live, Source: string(address)}
	if _, err := profile.Create(store.Draft{ID: id, Meta: meta, Text: "first"}); err != nil {
		t.Fatal(err)
	}
	onServer := func(title, text string) {
		t.Helper()
		if doc := server.Get(address); doc.Title != title || doc.Content != text {
			t.Fatalf("the server has %+v", doc)
		}
	}
	listed := runDocs(t, profile, 0, "", "list")
	if strings.Contains(listed, "/documents/") || !strings.Contains(listed, store.Key(id)) {
		t.Errorf("the list gives the address away, or has no id: %s", listed)
	}
	runDocs(t, profile, 0, "second", "put", store.Key(id))
	runDocs(t, profile, 0, "third", "put", "Plan")
	runDocs(t, profile, 0, "", "rename", "Plan", "Barn")
	onServer("Barn", "third")

	server.Write(address, "unseen")
	runDocs(t, profile, 2, "mine", "put", "Barn")
	onServer("Barn", "unseen")
	runDocs(t, profile, 0, "mine", "put", "Barn", "--force")
	onServer("Barn", "mine")

	server.Disconnect()
	if message := runDocs(t, profile, 2, "offline", "put", "Barn"); strings.Contains(message, "/documents/") {
		t.Errorf("the message gives the address away: %s", message)
	}
	orphan := live.NewState(server.Get(address))
	orphan.Text = "unsent"
	data, err := orphan.Encode()
	if err == nil {
		err = profile.PutClient(id, store.ClientRecord{ID: orphan.ClientID, Data: data})
	}
	if err != nil {
		t.Fatal(err)
	}
	runDocs(t, profile, 0, "", "rm", "Barn")
	if got, want := storetest.VersionTexts(t, profile, id), []string{"unsent", "unseen", "second", "first"}; !slices.Equal(got, want) {
		t.Errorf("versions %q, want %q", got, want)
	}
}
