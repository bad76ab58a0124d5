package e2e

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"werkbaum/internal/live"
	"werkbaum/internal/store"
	"werkbaum/test/desktop"
	"werkbaum/test/expect"
)

// serve runs `werkbaum serve` on the desktop's default data directory. It
// returns the host and port, and a function that kills the server.
func serve(t *testing.T, d *desktop.Desktop, listen string) (host string, kill func()) {
	t.Helper()
	server, address := d.SpawnServer(d.Command(program, "serve", "--listen", listen))
	return strings.TrimPrefix(address, "http://"), func() { server.End(syscall.SIGKILL) }
}

func waitOnServer(t *testing.T, d *desktop.Desktop, address live.Address, want string) {
	t.Helper()
	d.WaitFor("the text on the server", want, func() string {
		doc, _ := live.Client{}.Get(t.Context(), address) // no answer is no text
		return doc.Content
	})
}

func inConflict(t *testing.T, d *desktop.Desktop, address live.Address) bool {
	t.Helper()
	profile, err := store.Open(d.Profile, store.Options{})
	expect.NoError(t, err)
	clients, err := profile.Clients(address.DocumentID())
	expect.NoError(t, err)
	return slices.ContainsFunc(clients, func(client string) bool {
		data, _ := profile.Client(address.DocumentID(), client) // a busy file is asked again
		state, err := live.DecodeState(data)
		return err == nil && state.Fork != nil
	})
}

func TestTwoWindowsShareADocumentWithoutADialog(t *testing.T) {
	d := start(t)
	host, _ := serve(t, d, "127.0.0.1:0")
	a := openOn(d, "Barn", "Barn\n- Roof\n- Door")
	a.Command("Share")
	a.Type(host + "\n")
	var link string
	d.Wait("the link on the clipboard", func() bool {
		link = d.Clipboard("UTF8_STRING")
		return strings.Contains(link, "?live=")
	})
	address, err := live.ParseAddress(link)
	expect.NoError(t, err)

	b := d.Open() // on the last active document, which a has in front
	b.WaitTitle("Barn")
	b.Press("ctrl+Home", "End")
	b.Type(" raising")
	a.Type(" frame")
	const both = "Barn raising\n- Roof\n- Door frame"
	waitOnServer(t, d, address, both)
	for _, w := range []*desktop.Window{a, b} {
		w.WaitText(both)
		w.WaitTitle("Barn")
	}
	b.Quit()
	a.Quit()
}

func TestWorkOfAKilledOfflineWindowIsSentByTheNext(t *testing.T) {
	d := start(t)
	host, kill := serve(t, d, "127.0.0.1:0")
	address, _, err := live.Client{}.Share(t.Context(), "http://"+host, "Barn", "Barn\n- Roof\n- Door")
	expect.NoError(t, err)
	a := d.Open(address.Link())
	a.WaitTitle("Barn")
	kill()
	a.Press("ctrl+End")
	a.Type(" frame")
	d.WaitStored("Barn", "Barn\n- Roof\n- Door frame")
	a.Signal(syscall.SIGKILL)

	serve(t, d, host)
	doc, err := live.Client{}.Get(t.Context(), address)
	expect.NoError(t, err)
	const theirs = "Red barn\n- Roof\n- Gate"
	expect.NoError(t, live.Client{}.Replace(t.Context(), address, doc, theirs))
	b := d.Open(address.Link())
	d.Wait("the conflict", func() bool { return inConflict(t, d, address) })
	b.WaitText("Barn\n- Roof\n- Door frame")
	b.Press("F9", "Up", "Return") // the band's last answer, Keep Mine
	waitVersion(t, d, "Barn", theirs)
	waitOnServer(t, d, address, "Red barn\n- Roof\n- Door frame")
	b.Quit()
}
