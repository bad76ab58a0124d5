package live_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/live/server"
	"werkbaum/test/expect"
)

func TestSendsAfterAPauseInTyping(t *testing.T) {
	r := newRig(t, "a")
	r.SetName(strings.Repeat("🌳", 40))
	r.edit("ab")
	r.wait(live.SendDelay - 1)
	r.edit("abc")
	r.wait(live.SendDelay - 1)
	expect.Alike(t, r.sending(), false)
	r.wait(1)
	expect.Alike(t, r.sending(), true)
	r.agreesOn("abc")
	expect.Alike(t, r.sent[0].DisplayName, strings.Repeat("🌳", 32))
}

func TestSendsTheWorkOfSomebodyWhoNeverPauses(t *testing.T) {
	r := newRig(t, "a")
	for i := range 11 {
		r.edit(fmt.Sprint(i))
		r.wait(live.SendDelay - 1)
	}
	expect.Alike(t, r.sending(), true)
}

func TestSendsNoEmptyDiffExceptAsAMilestone(t *testing.T) {
	r := newRig(t, "a\nb")
	r.edit("a\r\nb")
	r.settle()
	expect.Alike(t, len(r.sent), 0)
	r.MarkMilestone(r.clock.Now())
	r.settle()
	expect.Alike(t, []any{len(r.sent), r.sent[0].Milestone, len(r.sent[0].Ops)}, []any{1, true, 0})
}

func TestSendsNothingThatIsNotDurable(t *testing.T) {
	r := newRig(t, "a")
	r.full = true
	r.edit("a\nb")
	r.settle()
	if len(r.sent) > 0 || r.status().NotSaved == nil {
		t.Fatalf("sent %v with status %+v", r.sent, r.status())
	}
	r.full = false
	r.agreesOn("a\nb")
}

func TestTypingWhileAPatchIsInFlight(t *testing.T) {
	r := newRig(t, "a\nb")
	r.write("T\na\nb")
	answer := r.send("a\nb\nM")
	r.edit("a\nb\nMore")
	r.wait(time.Second)
	expect.Alike(t, r.sending(), false)
	r.deliver(r.serve(live.Poll)) // the feed is quicker, and holds the own patch
	r.deliver(answer)
	expect.Alike(t, r.sending(), true)
	r.agreesOn("T\na\nb\nMore")
}

func TestALostAnswerRepeatsTheIdenticalRequest(t *testing.T) {
	r := newRig(t, "a")
	r.lose(r.send("a\nb"))
	r.deliver(r.serve(live.Poll))
	r.edit("a\nb\nc")
	r.restart()
	r.wait(live.RetryDelay)
	r.deliver(r.serve(live.Identify))
	expect.Alike(t, r.out, []live.Request{{Purpose: live.Send, Patch: r.sent[0]}})
	r.agreesOn("a\nb\nc")
}

func TestAServerThatForgetsSeqGetsAPatchOnce(t *testing.T) {
	for _, pruned := range []bool{false, true} {
		r := newRig(t, "a")
		r.forgetful = true
		r.lose(r.send("a\nb"))
		r.write("T\na\nb")
		if pruned {
			r.clock.Advance(6 * time.Minute)
		}
		r.write("U\nT\na\nb")
		r.restart()
		r.agreesOn("U\nT\na\nb")
	}
}

func TestAServerThatForgetsSeqGetsAPatchThatNeverArrived(t *testing.T) {
	r := newRig(t, "a")
	r.forgetful = true
	r.edit("a\nb")
	r.wait(live.SendDelay)
	r.write("T\na")
	r.write("U\na")
	r.clock.Advance(6 * time.Minute)
	r.write("V\na")
	r.Machine, r.out = live.NewMachine(r.disk, r.clock.Now()), nil
	r.agreesOn("V\na\nb")
}

func TestOnlyCollidingNodesAreAskedAbout(t *testing.T) {
	const mine, theirs = "typed\nA\nb\nM\nd\ne", "a\nb\nT\nd\nE"
	for winner, want := range map[change.Side]struct {
		text  string
		loser live.Rescue
	}{
		change.Ours:   {"typed\nA\nb\nM\nd\nE", live.Rescue{Text: theirs, Reason: live.LostConflict}},
		change.Theirs: {"typed\nA\nb\nT\nd\nE", live.Rescue{Text: mine, Reason: live.LostConflict}},
	} {
		for _, foundByServer := range []bool{false, true} {
			r := newRig(t, "a\nb\nc\nd\ne")
			r.write(theirs)
			if foundByServer {
				r.deliver(r.send("A\nb\nM\nd\ne"))
			} else {
				r.edit("A\nb\nM\nd\ne")
			}
			r.deliver(r.serve(live.Poll))
			r.edit(mine)
			r.wait(live.Patience)
			expect.Alike(t, r.out, nil)
			expect.Alike(t, r.status().Overdue, true)
			r.Machine = live.NewMachine(r.disk, r.clock.Now())
			r.settle()
			expect.Alike(t, r.status().Merged.Conflicts, []change.Conflict{{Label: "M", Sides: [2]change.Version{{Line: 4, Text: "M"}, {Line: 3, Text: "T"}}}})
			expect.Alike(t, []any{r.status().Connection, r.State().Text, len(r.out)}, []any{live.Online, mine, 0})
			r.Resolve([]change.Side{winner}, r.clock.Now())
			r.agreesOn(want.text)
			expect.Alike(t, r.rescues, []live.Rescue{want.loser})
		}
	}
}

func TestAConflictEndsWhenItIsTypedAway(t *testing.T) {
	r := newRig(t, "a\nb\nc")
	r.write("T\nb\nc")
	r.deliver(r.send("M\nb\nC"))
	r.edit("a\nb\nC")
	r.agreesOn("T\nb\nC")
}

func longText(lines int, change func(i int) bool) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintln(&text, i, change(i))
	}
	return text.String()
}

func TestTheServersCoarseConflictIsNotTheUsers(t *testing.T) {
	r := newRig(t, longText(3000, func(int) bool { return false }))
	r.write(longText(3000, func(i int) bool { return i == 0 || i == 2999 }))
	answer := r.send(longText(3000, func(i int) bool { return i == 1500 }))
	expect.Alike(t, answer.Collided != nil, true)
	r.deliver(answer)
	r.agreesOn(longText(3000, func(i int) bool { return i == 0 || i == 1500 || i == 2999 }))
}

func TestMoreChangesThanAPatchMayHaveOps(t *testing.T) {
	r := newRig(t, longText(5000, func(int) bool { return false }))
	want := longText(5000, func(i int) bool { return i%2 == 0 })
	r.edit(want)
	r.agreesOn(want)
	expect.Alike(t, []int{len(r.sent), len(r.sent[0].Ops)}, []int{1, live.MaxOps})
}

func TestATextPastTheLimitWaits(t *testing.T) {
	r := newRig(t, "a\nb")
	long := "a\nb\n" + strings.Repeat("🌳", live.MaxText/2)
	r.edit(long)
	r.write("T\nb")
	r.settle()
	if status := r.status(); len(r.sent) > 0 || !errors.Is(status.Problem, live.ErrTooLong) || r.disk.Text != "T"+long[1:] {
		t.Fatalf("sent %d patches with status %+v", len(r.sent), status)
	}
	r.edit("T\nb\nshort")
	r.agreesOn("T\nb\nshort")
}

func TestARefusedPatchIsNotHammered(t *testing.T) {
	r := newRig(t, "a")
	r.write(strings.Repeat("t", live.MaxText/2) + "\na")
	r.deliver(r.send("a\n" + strings.Repeat("m", live.MaxText/2)))
	expect.Alike[error](t, r.status().Problem, live.StatusError(http.StatusBadRequest))
	r.wait(live.RetryDelay)
	expect.Alike(t, r.sending(), false)
}

func TestAPrunedBaseIsReloadedAndMerged(t *testing.T) {
	r := newRig(t, "a")
	r.write("a\nb")
	r.deliver(r.serve(live.Poll))
	r.write("T\na\nb")
	r.clock.Advance(6 * time.Minute)
	r.write("U\na\nb")
	r.deliver(r.send("a\nb\nM"))
	r.deliver(r.serve(live.Load))
	expect.Alike(t, r.rescues, []live.Rescue{{Text: "a\nb\nM", Reason: live.BeforeReload}})
	r.agreesOn("U\na\nb\nM")
}

func TestAFeedsFullTextRescuesUnsentWorkFirst(t *testing.T) {
	r := newRig(t, "a")
	r.write("a\nb")
	r.deliver(r.serve(live.Poll))
	r.write("T\na\nb")
	r.clock.Advance(6 * time.Minute)
	r.write("U\na\nb")
	r.edit("a\nb\nM")
	r.deliver(r.serve(live.Poll))
	expect.Alike(t, r.rescues, []live.Rescue{{Text: "a\nb\nM", Reason: live.BeforeReload}})
	r.agreesOn("U\na\nb\nM")
}

func TestAStateFromABackupDoesNotPassForARepeat(t *testing.T) {
	for patches := 1; patches <= 2; patches++ {
		r := newRig(t, "a")
		backup := r.disk
		for i := range patches {
			r.deliver(r.send(fmt.Sprint(i)))
		}
		r.Machine, r.out = live.NewMachine(backup, r.clock.Now()), nil
		r.settle()
		r.edit("new")
		r.agreesOn("new")
	}
}

func TestAServerThatWentBackToABackupIsNoticed(t *testing.T) {
	for _, caughtUp := range []bool{false, true} {
		r := newRig(t, "a")
		file := filepath.Join(r.dir, server.FileName)
		backup, err := os.ReadFile(file)
		expect.NoError(t, err)
		r.deliver(r.send("a\nforgotten"))
		expect.NoError(t, r.server.Close())
		expect.NoError(t, os.WriteFile(file, backup, 0o600))
		r.server = livetest.Open(t, r.dir, r.clock)
		want := "a"
		if caughtUp {
			want = "a\nother"
			r.write(want)
		}
		r.lose(r.serve(live.Poll))
		r.agreesOn(want)
		expect.Alike(t, r.rescues, []live.Rescue{{Text: "a\nforgotten", Reason: live.BeforeReload}})
		expect.Alike(t, r.TakeSetback(), live.WentBack)
	}
}

func TestTheTitleFollows(t *testing.T) {
	r := newRig(t, "a")
	r.write("T\na")
	hidden := r.serve(live.Poll)
	_, err := r.client.Rename(t.Context(), r.address, " Barn ")
	expect.NoError(t, err)
	r.deliver(r.send("a\nM")) // its answer spans the rename without telling of it
	r.deliver(hidden)
	r.agreesOn("T\na\nM")
	expect.Alike(t, r.State().Title, "Barn")
	r.raw(http.MethodPut, "", `{"title":"Shed","content":"x\r\ny"}`)
	r.agreesOn("x\ny")
	expect.Alike(t, r.State().Title, "Shed")
}

func TestDeletionStopsSendingUntilRestored(t *testing.T) {
	for _, heardFirst := range []bool{false, true} {
		r := newRig(t, "a")
		r.raw(http.MethodDelete, "", "")
		if heardFirst {
			r.settle()
		} else {
			r.deliver(r.send("a\nb"))
		}
		r.sent = nil
		r.edit("a\nb\nc")
		r.settle()
		expect.Alike(t, []any{r.status().Deleted, len(r.sent)}, []any{true, 0})
		expect.NoError(t, r.client.Restore(t.Context(), r.address))
		r.agreesOn("a\nb\nc")
	}
}

func TestA404StopsUntilAskedAgain(t *testing.T) {
	r := newRig(t, "a")
	address := r.address
	r.address = "http://server.test" + documentPath
	r.deliver(r.send("a\nb"))
	r.settle()
	if status := r.status(); status.Connection != live.Stopped || !errors.Is(status.Problem, live.ErrNotFound) || status.Deleted || len(r.out) > 0 {
		t.Fatalf("status %+v, requests %+v", status, r.out)
	}
	r.address = address
	r.Reconnect()
	r.agreesOn("a\nb")
}

func TestAWriterWithoutAVersionKeepsWhatItHad(t *testing.T) {
	r := newRig(t, "server")
	r.Machine, r.out = live.NewMachine(live.NewState(live.Document{Content: "cached"}), r.clock.Now()), nil
	r.agreesOn("server")
	expect.Alike(t, r.rescues, []live.Rescue{{Text: "cached", Reason: live.BeforeReload}})
}

func TestPollingWaitsAfterAFailureAndTheWatchdogWarns(t *testing.T) {
	r := newRig(t, "a")
	r.wait(time.Second)
	r.lose(r.serve(live.Poll))
	r.edit("b")
	r.wait(live.RetryDelay - 1)
	expect.Alike(t, r.out, nil)
	r.wait(live.Patience - live.RetryDelay)
	expect.Alike(t, []any{r.status().Connection, r.status().Overdue}, []any{live.Offline, false})
	expect.Alike(t, r.Step(r.clock.Now()).Wake, r.clock.Now().Add(1))
	r.wait(1)
	expect.Alike(t, r.status().Overdue, true)
	r.agreesOn("b")
}
