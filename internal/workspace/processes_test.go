package workspace_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/internal/workspace/workspacetest"
	"werkbaum/test/expect"
)

func TestMain(m *testing.M) {
	storetest.Main(m, storetest.Programs{"typist": typist, "waiter": waiter, "opener": opener, "sleeper": sleeper, "sharer": sharer})
}

// child is a window in a process of its own. Its first argument is the profile.
type child struct {
	*workspace.Workspace
	loop *workspacetest.Loop
}

func startChild(dir string, target workspace.Target) (child, error) {
	profile, err := store.Open(dir, store.Options{})
	if err != nil {
		return child{}, err
	}
	w, err := workspace.Start(profile, clockwork.NewRealClock(), target)
	if err != nil {
		return child{}, err
	}
	c := child{w, workspacetest.NewLoop()}
	w.Attach(c.loop.Post, nil)
	return c, nil
}

// write appends text once the document is editable, and waits until that is stored.
func (c child) write(text string) error {
	c.loop.Run(time.Minute, func() bool { return c.State().Editable() })
	if err := c.Buffer().ReplaceAll(c.Buffer().String() + text); err != nil {
		return err
	}
	c.loop.Run(time.Minute, func() bool { return c.State().Storage == workspace.Stored })
	return c.State().StorageErr
}

// typist types into x until it is killed, and says how much of it is stored.
func typist(args []string) error {
	c, err := startChild(args[0], workspace.Document("x"))
	if storetest.Await("holding") == "" {
		return err
	}
	for err == nil {
		if err = c.write("k"); err == nil {
			fmt.Println(c.Buffer().Snapshot().Len())
		}
	}
	return err
}

// waiter views x, and adds a line when its turn comes.
func waiter(args []string) error {
	c, err := startChild(args[0], workspace.Document("x"))
	if err != nil {
		return err
	}
	c.ViewOnly()
	fmt.Println("viewing", c.State().Access == workspace.Viewing)
	if err := c.write("turn\n"); err != nil {
		return err
	}
	storetest.Await(fmt.Sprint("wrote line ", c.Buffer().Snapshot().LineCount()-1))
	return c.Shutdown()
}

// opener opens a file on the test's word.
func opener(args []string) error {
	storetest.Await("ready")
	c, err := startChild(args[0], workspace.File(args[1]))
	if err != nil {
		return err
	}
	storetest.Await(fmt.Sprint(c.State().Editable(), " ", c.Buffer().String()))
	return c.Shutdown()
}

// sleeper stops in the middle of renaming x, with its file open.
func sleeper(args []string) error {
	profile, err := store.Open(args[0], store.Options{})
	if err != nil {
		return err
	}
	storetest.PauseAt("rename.commit")
	_, err = profile.Rename("x", "Renamed")
	return err
}

func TestKillingTheHolderWhileItTypes(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "x")
	holder := storetest.Start(t, "typist", d.profile.Dir())
	holder.Expect("holding")
	b := d.open("x")
	expect.Alike(t, b.State().Holder.PID, holder.PID())
	holder.Send("go")
	d.until("some typing", func() bool { return len(b.text()) > 20 })
	holder.Kill()
	confirmed := 0
	for line := range holder.Lines() {
		_, err := fmt.Sscan(line, &confirmed)
		expect.NoError(t, err)
	}

	b.await("editable", workspace.State.Editable)
	d.wantStored("x", b.text())
	if len(b.text()) < confirmed || confirmed == 0 {
		t.Fatalf("%d bytes were confirmed, %d are there", confirmed, len(b.text()))
	}
	b.write("mine")
	d.wantVersions("x")
}

func TestOfSeveralWaitersExactlyOneTakesOver(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "x")
	a := d.open("x")
	type turn struct {
		*storetest.Process
		line string
	}
	turns := make(chan turn, 3)
	for range cap(turns) {
		p := storetest.Start(t, "waiter", d.profile.Dir())
		p.Expect("viewing true")
		go func() { turns <- turn{p, <-p.Lines()} }()
	}
	a.close()
	for n := 1; n <= cap(turns); n++ {
		next := <-turns
		expect.Alike(t, next.line, fmt.Sprint("wrote line ", n+1))
		probe := d.open("x") // its 100 ms of trying give the others time to go wrong
		expect.Alike(t, probe.State().Holder.PID, next.PID())
		probe.close()
		d.wantStored("x", "x\n"+strings.Repeat("turn\n", n))
		next.Finish()
	}
	d.wantVersions("x")
}

func TestProcessesThatOpenOneFileAtOnceShareOneDocument(t *testing.T) {
	t.Parallel()
	d, path := newDesk(t), planFile(t, "Plan")
	var openers []*storetest.Process
	for range 4 {
		p := storetest.Start(t, "opener", d.profile.Dir(), path)
		p.Expect("ready")
		openers = append(openers, p)
	}
	for _, p := range openers {
		p.Send("go")
	}
	said := map[string]int{}
	for _, p := range openers {
		said[p.Line()]++
	}
	expect.Alike(t, said, map[string]int{"true Plan": 1, "false Plan": 3})
	expect.Alike(t, len(d.files("docs")), 1)
}

func freezeOnX(t *testing.T, d *desk) *storetest.Process {
	p := storetest.Start(t, "sleeper", d.profile.Dir())
	p.Expect("paused")
	p.Freeze()
	return p
}

func TestAFrozenProcessHoldsUpOnlyItsOwnDocument(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "x", "y")
	a, b := d.open("x"), d.open("y")
	b.awaitList("x", "y")
	frozen := freezeOnX(t, d)
	b.FocusGained()
	expect.NoError(t, a.press("typed"))
	b.write("fine")
	expect.Alike(t, a.State().Storage, workspace.Storing)
	a.awaitTitle(workspace.TitleNotSaved)
	expect.Error(t, a.State().StorageErr, store.ErrBusy)
	expect.NoError(t, a.press(" on"))
	d.until("a busy entry", func() bool { return b.List()[0].State == store.Busy })

	frozen.Kill() // it never writes, so no notice comes
	a.awaitStored()
	d.wantStored("x", "x\ntyped on")
	d.until("a readable entry", func() bool { return b.List()[0].State == store.Readable })
}

func TestExitingWhileTheFileIsHeldRecoversTheText(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "x")
	a := d.open("x")
	frozen := freezeOnX(t, d)
	expect.NoError(t, a.press("typed"))
	expect.NoError(t, a.Shutdown())
	frozen.Kill()
	d.wantRecovered("x\ntyped")
}
