package lock_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"werkbaum/internal/failpoint"
	"werkbaum/internal/lock"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

func TestMain(m *testing.M) {
	storetest.Main(m, storetest.Programs{
		"wait": func(args []string) error {
			fmt.Println("waiting")
			held, err := lock.Wait(context.Background(), args[0], lock.Window)
			if err != nil {
				return err
			}
			storetest.Await("held")
			return held.Release()
		},
		"join": func(args []string) error {
			member, err := lock.Group(args[0]).Join()
			if err != nil {
				return err
			}
			storetest.Await("member")
			return member.Release()
		},
		"spawn": func(args []string) error {
			if len(args) == 0 {
				storetest.Await("child")
				return nil
			}
			held, err := lock.Try(args[0], lock.Window)
			if err != nil {
				return err
			}
			child := exec.Command(os.Args[0])
			child.Stdin, child.Stdout = os.Stdin, os.Stdout
			return errors.Join(child.Run(), held.Release())
		},
	})
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "locks", "plan.lock") }

func take(t testing.TB, path string) *lock.Lock {
	t.Helper()
	held, err := lock.Try(path, lock.Command)
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, held.Release()) })
	return held
}

func waiter(t testing.TB, path string) *storetest.Process {
	process := storetest.Start(t, "wait", path)
	process.Expect("waiting")
	return process
}

func holder(t testing.TB, path string) *storetest.Process {
	process := waiter(t, path)
	process.Expect("held")
	return process
}

func TestTheHolderIsNamedUntilItDies(t *testing.T) {
	path, start := newPath(t), time.Now()
	expect.NoError(t, take(t, path).Release()) // It leaves a longer note.
	process := holder(t, path)
	process.Freeze() // A lock is never stolen.

	_, err := lock.Try(path, lock.Window)
	taken, ok := errors.AsType[*lock.HeldError](err)
	host, _ := os.Hostname()
	if !ok || taken.Holder.PID != process.PID() || taken.Holder.Role != lock.Window || taken.Holder.Host != host || taken.Holder.Since.Before(start) {
		t.Fatalf("got %v", err)
	}
	if who, held, err := lock.Probe(path); !held || err != nil || who.PID != process.PID() {
		t.Errorf("probed %v, %v, %v", who, held, err)
	}

	process.Kill()
	if _, held, err := lock.Probe(path); held || err != nil {
		t.Errorf("after the kill: %v, %v", held, err)
	}
	take(t, path)
}

func TestOfSeveralWaitersExactlyOneGetsIt(t *testing.T) {
	path := newPath(t)
	current := holder(t, path)
	got := make(chan *storetest.Process, 3)
	for range cap(got) {
		process := waiter(t, path)
		go func() {
			if <-process.Lines() == "held" {
				got <- process
			}
		}()
	}
	for range cap(got) {
		// A failing Try gives the waiters several turns in which to go wrong.
		if _, err := lock.Try(path, lock.Window); err == nil || len(got) > 0 {
			t.Fatal("a second holder")
		}
		current.Kill()
		current = <-got
	}
}

func TestWaitingDoesNothingAndCanBeCancelled(t *testing.T) {
	path := newPath(t)
	process := holder(t, path)
	before, err := os.Stat(path)
	expect.NoError(t, err)

	tries := 0
	remove := failpoint.Install(func(string) error { tries++; return nil })
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	held, err := lock.Wait(ctx, path, lock.Window)
	if remove(); held != nil || !errors.Is(err, context.DeadlineExceeded) || tries > 0 {
		t.Fatalf("got %v, %v after %d tries", held, err, tries)
	}
	if after, err := os.Stat(path); err != nil || !after.ModTime().Equal(before.ModTime()) {
		t.Errorf("the file was written: %v", err)
	}

	process.Kill()
	holder(t, path) // The wait that was given up keeps nothing.
}

func TestTryLooksOnceMoreAfterBeingHeldUp(t *testing.T) {
	path := newPath(t)
	first, tries := take(t, path), 0
	defer failpoint.Install(func(string) error {
		if tries++; tries == 1 {
			time.Sleep(150 * time.Millisecond) // as on a busy machine
			return nil
		}
		return first.Release()
	})()
	take(t, path)
}

func TestTryOutlastsAProbe(t *testing.T) {
	path := newPath(t)
	expect.NoError(t, take(t, path).Release())
	probe := flock.New(path)
	expect.NoError(t, probe.RLock())
	if _, held, err := lock.Probe(path); held || err != nil {
		t.Errorf("one probe takes another for a holder: %v", err)
	}
	tries := 0
	defer failpoint.Install(func(string) error {
		if tries++; tries == 2 {
			return probe.Unlock()
		}
		return nil
	})()
	take(t, path)
}

func TestProbingCreatesNothing(t *testing.T) {
	dir := t.TempDir()
	_, held, err := lock.Probe(filepath.Join(dir, "plan.lock"))
	others, groupErr := lock.Group(filepath.Join(dir, "plan")).HasOthers(nil)
	if files, _ := os.ReadDir(dir); held || others || err != nil || groupErr != nil || len(files) > 0 {
		t.Errorf("got %v, %v, %v, %v, %v", held, others, err, groupErr, files)
	}
}

func TestALockThatCannotBeAskedForIsNotHeld(t *testing.T) {
	path := newPath(t)
	expect.NoError(t, os.MkdirAll(path, 0o700))
	expect.NoError(t, os.MkdirAll(path+".0.lock", 0o700))
	_, tryErr := lock.Try(path, lock.Window)
	_, waitErr := lock.Wait(t.Context(), path, lock.Window)
	_, joinErr := lock.Group(path).Join()
	for _, err := range []error{tryErr, waitErr, joinErr} {
		if !errors.Is(err, lock.ErrUnavailable) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAChildDoesNotInheritALock(t *testing.T) {
	path := newPath(t)
	parent := storetest.Start(t, "spawn", path)
	parent.Expect("child")
	// Kill would also close the input, which ends the child.
	process, err := os.FindProcess(parent.PID())
	expect.NoError(t, err)
	expect.NoError(t, process.Kill())
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	held, err := lock.Wait(ctx, path, lock.Window)
	expect.NoError(t, errors.Join(err, held.Release()))
}

func TestDiscardingNeverMakesTwoHolders(t *testing.T) {
	path := newPath(t)
	var holders, turns atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for turns.Load() < 2000 {
				held, err := lock.TryOnce(path)
				if err != nil {
					continue
				}
				turns.Add(1)
				if holders.Add(1) > 1 {
					t.Error("two holders")
				}
				runtime.Gosched()
				holders.Add(-1)
				if err := held.Discard(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
}

func TestAMemberCanTellWhetherItIsAlone(t *testing.T) {
	path := newPath(t)
	group := lock.Group(path)
	want := func(own *lock.Lock, want bool) {
		t.Helper()
		if others, err := group.HasOthers(own); others != want || err != nil {
			t.Fatalf("others: %v, %v", others, err)
		}
	}
	join := func() *storetest.Process {
		process := storetest.Start(t, "join", path)
		process.Expect("member")
		return process
	}
	first := join()
	own, err := group.Join()
	expect.NoError(t, err)
	last := join()
	first.Kill()
	want(own, true)
	last.Finish()
	want(own, false)
	want(nil, true)
	expect.NoError(t, own.Release())
	want(nil, false)
}

// BenchmarkHandOver measures from the holder's death to the waiter's word.
func BenchmarkHandOver(b *testing.B) {
	path := newPath(b)
	current := holder(b, path)
	var latencies storetest.Latencies
	for b.Loop() {
		next := waiter(b, path)
		latencies.Time(func() {
			current.Kill()
			next.Expect("held")
		})
		current = next
	}
	latencies.Report(b)
}
