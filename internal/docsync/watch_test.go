package docsync_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"werkbaum/internal/docsync"
	"werkbaum/internal/failpoint"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

var shared = "live:https://plans.example/documents/1"

func TestMain(m *testing.M) {
	// "type" stores each line that it is sent, and then says when it had.
	storetest.Main(m, storetest.Programs{"type": func(args []string) error {
		profile, err := store.Open(args[0], store.Options{})
		if err != nil {
			return err
		}
		write, padding := store.Write{Create: &store.Meta{}}, strings.Repeat("\n- [ ] a node", 5400)
		for line := storetest.Await("ready"); line != ""; line = storetest.Await(fmt.Sprint(time.Now().UnixNano())) {
			write.Text = line + padding
			written, err := profile.Write(shared, write)
			if err != nil {
				return err
			}
			write.Base = written.Revision
		}
		return nil
	}})
}

func watch(t testing.TB, profile *store.Profile) *docsync.Watcher {
	watcher := docsync.Watch(profile)
	t.Cleanup(watcher.Close)
	return watcher
}

// until reads notices until one satisfies done.
func until(t testing.TB, watcher *docsync.Watcher, done func(docsync.Notice) bool) {
	t.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case notice := <-watcher.Notices():
			if done(notice) {
				return
			}
		case <-timeout:
			t.Fatal("no such notice came")
		}
	}
}

// shows looks, as a window does, only when it is told to.
func shows(profile *store.Profile, preview string) func(docsync.Notice) bool {
	return func(notice docsync.Notice) bool {
		if !notice.Concerns(shared) {
			return false
		}
		entry, _ := profile.Entry(shared)
		return entry.Preview == preview
	}
}

func typist(t testing.TB, profile *store.Profile) *storetest.Process {
	process := storetest.Start(t, "type", profile.Dir())
	process.Expect("ready")
	return process
}

func TestAnotherProcessIsFollowed(t *testing.T) {
	for _, how := range []string{"notified", "polling"} {
		t.Run(how, func(t *testing.T) {
			if how == "polling" {
				storetest.FailAt(t, "docsync.watch", errors.New("no watches left"))
			}
			profile := storetest.New(t, store.Options{})
			watcher, process := watch(t, profile), typist(t, profile)
			for _, text := range []string{"created", "changed"} {
				process.Send(text)
				until(t, watcher, shows(profile, text))
				process.Line()
			}
			expect.NoError(t, profile.Settings.SetOrder([]string{shared}))
			until(t, watcher, func(notice docsync.Notice) bool { return notice.Order })
			expect.NoError(t, os.Remove(profile.Path(shared)))
			until(t, watcher, shows(profile, ""))
		})
	}
}

func TestReadsAndOtherFilesRaiseNoNotice(t *testing.T) {
	profile := storetest.New(t, store.Options{})
	storetest.Add(t, profile, "read", "text")
	watcher := watch(t, profile)
	_, loadErr := profile.Load("read")
	_, listErr := profile.List()
	expect.NoError(t, errors.Join(loadErr, listErr, os.WriteFile(filepath.Join(profile.DocsDir(), "notes.txt"), nil, 0o600)))
	storetest.Add(t, profile, "last", "text")
	if notice := <-watcher.Notices(); notice.Order || notice.Everything || !slices.Equal(notice.Keys, []string{"last"}) {
		t.Errorf("got %+v", notice)
	}
}

func TestAnOverflowMeansEverything(t *testing.T) {
	limit, err := os.ReadFile("/proc/sys/fs/inotify/max_queued_events")
	queue, _ := strconv.Atoi(strings.TrimSpace(string(limit)))
	if err != nil || queue > 200_000 {
		t.Skip("there is no inotify queue small enough to fill")
	}
	profile, flooded := storetest.New(t, store.Options{}), make(chan struct{})
	t.Cleanup(failpoint.Install(func(name string) error {
		if name == "docsync.event" {
			<-flooded
		}
		return nil
	}))
	watcher := watch(t, profile)
	// The system merges equal neighbours, so two files take turns. The library buffers some more.
	var files [2]*os.File
	for i := range files {
		files[i], err = os.Create(filepath.Join(profile.DocsDir(), fmt.Sprint("noise", i)))
		expect.NoError(t, err)
		defer files[i].Close()
	}
	for i := 0; i < queue+10_000 && err == nil; i++ {
		_, err = files[i%2].WriteAt([]byte{0}, 0)
	}
	storetest.Add(t, profile, "missed", "text")
	close(flooded)
	expect.NoError(t, err)
	until(t, watcher, func(notice docsync.Notice) bool { return notice.Everything && notice.Concerns("missed") })
}

func TestWatchingOutlivesItsDirectory(t *testing.T) {
	profile := storetest.New(t, store.Options{})
	watcher := watch(t, profile)
	expect.NoError(t, os.Rename(profile.DocsDir(), profile.DocsDir()+".old"))
	until(t, watcher, func(notice docsync.Notice) bool { return notice.Everything })
	typist(t, profile).Send("anew")
	until(t, watcher, shows(profile, "anew"))

	watcher.Close()
	if _, open := <-watcher.Notices(); open {
		t.Error("a notice after Close")
	}
}

// BenchmarkStoredToKnown measures from another process's finished write of
// 70 KB to having read its text here.
func BenchmarkStoredToKnown(b *testing.B) {
	profile := storetest.New(b, store.Options{})
	watcher, process := watch(b, profile), typist(b, profile)
	var latencies storetest.Latencies
	for i := 0; b.Loop(); i++ {
		process.Send(fmt.Sprint("text ", i))
		until(b, watcher, shows(profile, fmt.Sprint("text ", i)))
		_, err := profile.Load(shared)
		known := time.Now()
		stored, parseErr := strconv.ParseInt(process.Line(), 10, 64)
		expect.NoError(b, errors.Join(err, parseErr))
		latencies = append(latencies, max(0, known.Sub(time.Unix(0, stored))))
	}
	latencies.Report(b)
}
