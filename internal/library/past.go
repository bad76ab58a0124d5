package library

// This file finds what a plan said earlier, for comparisons and reports.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"werkbaum/internal/calendar"
	"werkbaum/internal/git"
	"werkbaum/internal/live"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// The reasons for which an earlier text is not found.
var (
	ErrNoEarlier = errors.New("no file, version, date or git revision of this plan has that name")
	ErrNoHistory = errors.New("this plan has no earlier versions and no git commits")
)

// Past is a plan's versions and the commits of its file. It is immutable.
type Past struct {
	// Moments are the newest first.
	Moments []Moment
	// Trouble is why git could not tell the commits, if it should have.
	Trouble error

	doc  *Document // nil without versions
	file git.File  // zero outside a repository

	milestones map[store.VersionID]string // the texts of a share link's versions
}

// Moment is a version or a commit.
type Moment struct {
	Time    time.Time
	Version store.Version // with no ID for a commit
	Commit  git.Commit
}

// Earlier is a text to compare a plan with.
type Earlier struct {
	Text string
	// Name is that of its version, revision or file, and Day when the plan was
	// like this. At least one is there.
	Name string
	Day  calendar.Date
}

// PastOf lists the versions of a document, which may be nil, and the commits of a file, which may be "".
func PastOf(ctx context.Context, doc *Document, path string) (*Past, error) {
	p := &Past{doc: doc}
	if doc != nil {
		versions, err := doc.Versions()
		if err != nil {
			return nil, err
		}
		for _, version := range versions {
			p.Moments = append(p.Moments, Moment{Time: version.Time, Version: version})
		}
	}
	// The commits of another program's file hold no plan.
	if path != "" && (doc != nil || !(Reading{}).Converts(path)) {
		p.addCommits(ctx, path)
	}
	slices.SortStableFunc(p.Moments, func(a, b Moment) int { return b.Time.Compare(a.Time) })
	return p, ctx.Err()
}

// PastAt is PastOf for a plan that a command names. A share link's versions are its server's milestones.
func PastAt(ctx context.Context, doc *Document, plan Plan) (*Past, error) {
	link, isShared := plan.(shared)
	if !isShared {
		return PastOf(ctx, doc, plan.Path())
	}
	entries, err := live.Client{}.History(ctx, link.address)
	p := &Past{milestones: map[store.VersionID]string{}}
	for _, entry := range slices.Backward(entries) {
		version := store.Version{ID: store.VersionID(entry.Version), Time: entry.Timestamp}
		p.Moments = append(p.Moments, Moment{Time: version.Time, Version: version})
		p.milestones[version.ID] = entry.Content
	}
	return p, link.failed(err)
}

// Past lists the document's versions and the commits of its file.
func (d *Document) Past(ctx context.Context) (*Past, error) { return PastOf(ctx, d, d.kind.Path()) }

// OfFile returns the document that the profile has for a file, or nil.
func (l *Library) OfFile(path string) *Document {
	path, err := source.Resolve(path)
	if err != nil {
		return nil
	}
	doc, _ := l.Get(l.fileID(path)) // a file has a past in git without it
	if doc != nil && doc.Erased {
		return nil
	}
	return doc
}

func (p *Past) addCommits(ctx context.Context, path string) {
	var commits []git.Commit
	file, err := git.Find(ctx, path)
	if err == nil {
		p.file = file
		commits, err = file.Commits(ctx)
	}
	if !errors.Is(err, git.ErrMissing) && !errors.Is(err, git.ErrNoRepository) && !errors.Is(err, os.ErrNotExist) {
		p.Trouble = err
	}
	for _, commit := range commits {
		p.Moments = append(p.Moments, Moment{Time: commit.Time, Commit: commit})
	}
}

// Day is the moment's, on this computer's calendar.
func (m Moment) Day() calendar.Date { return calendar.Of(m.Time.Local()) }

// wasThePlan is false for a text that lost against another, or whose time is unknown.
func (m Moment) wasThePlan() bool {
	return !slices.Contains([]store.Reason{store.Overwritten, store.Conflict, store.Unsent, store.Rescued, store.Salvaged}, m.Version.Reason)
}

// Find reads the text that a user names. It tries a file, a version's name or
// number, a date and a git revision, in that order.
func (p *Past) Find(ctx context.Context, name string) (Earlier, error) {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		return EarlierFile(ctx, name)
	}
	number, _ := strconv.ParseUint(name, 10, 64)
	for _, fits := range []func(store.Version) bool{
		func(v store.Version) bool { return v.Name != "" && strings.EqualFold(v.Name, store.CleanName(name)) },
		func(v store.Version) bool { return v.ID != 0 && v.ID == store.VersionID(number) },
	} {
		if at := slices.IndexFunc(p.Moments, func(m Moment) bool { return fits(m.Version) }); at >= 0 {
			return p.At(ctx, p.Moments[at])
		}
	}
	day, err := calendar.Parse(name)
	if err == nil {
		return p.On(ctx, day)
	}
	if !errors.Is(err, calendar.ErrNoSuchDay) {
		err = cmp.Or(p.Trouble, ErrNoEarlier)
	}
	if p.file != (git.File{}) {
		text, commit, gitErr := p.file.At(ctx, name)
		if gitErr == nil {
			return Earlier{text, name, Moment{Time: commit.Time}.Day()}, nil
		} else if !errors.Is(gitErr, git.ErrNoRevision) {
			err = gitErr
		}
	}
	return Earlier{}, fmt.Errorf("%q: %w", name, err)
}

// EarlierFile reads a file to compare with.
func EarlierFile(ctx context.Context, path string) (Earlier, error) {
	text, err := AtPath(path).Read(ctx)
	return Earlier{Text: text, Name: filepath.Base(path)}, err
}

// At reads the text of one of the moments.
func (p *Past) At(ctx context.Context, m Moment) (earlier Earlier, err error) {
	earlier = Earlier{Name: cmp.Or(m.Version.Name, m.Commit.Subject), Day: m.Day()}
	err = p.read(ctx, []Moment{m}, func(_ time.Time, text string, err error) error {
		earlier.Text = text
		return err
	})
	return earlier, err
}

// On reads the plan as it was at the end of a day. For a day before its history
// began, that is its first text, with that text's own day. It fails with ErrNoHistory.
func (p *Past) On(ctx context.Context, day calendar.Date) (Earlier, error) {
	var found *Moment
	for _, m := range p.Moments {
		if m.wasThePlan() {
			if found = &m; m.Day() <= day {
				break
			}
		}
	}
	if found == nil {
		return Earlier{}, cmp.Or(p.Trouble, ErrNoHistory)
	}
	earlier, err := p.At(ctx, *found)
	return Earlier{Text: earlier.Text, Day: max(day, earlier.Day)}, err
}

// WeekBefore is what a report compares with unless it is told. It is nil for a
// plan that had no history by today.
func (p *Past) WeekBefore(ctx context.Context, today calendar.Date) (*Earlier, error) {
	earlier, err := p.On(ctx, today.Add(-7))
	if errors.Is(err, cmp.Or(p.Trouble, ErrNoHistory)) || earlier.Day > today {
		return nil, nil
	}
	return &earlier, err
}

// Days visits the last text of each day before today, in no order. Of more
// days than most, it takes that many, evenly spread, with the first and the last.
func (p *Past) Days(ctx context.Context, today calendar.Date, most int, visit func(day calendar.Date, text string)) error {
	days := slices.DeleteFunc(slices.Clone(p.Moments), func(m Moment) bool { return !m.wasThePlan() || m.Day() >= today })
	days = slices.CompactFunc(days, func(a, b Moment) bool { return a.Day() == b.Day() })
	if most = max(most, 2); len(days) > most {
		for i := range most {
			days[i] = days[i*(len(days)-1)/(most-1)]
		}
		days = days[:most]
	}
	return p.read(ctx, days, func(moment time.Time, text string, err error) error {
		if err == nil { // a day that cannot be read leaves a gap
			visit(Moment{Time: moment}.Day(), text)
		}
		return ctx.Err()
	})
}

func (p *Past) read(ctx context.Context, moments []Moment, visit func(time.Time, string, error) error) error {
	var commits []git.Commit
	for _, m := range moments {
		if m.Version.ID == 0 {
			commits = append(commits, m.Commit)
			continue
		}
		text, err := p.versionText(m.Version.ID)
		if err := visit(m.Time, text, err); err != nil {
			return err
		}
	}
	if len(commits) == 0 {
		return nil
	}
	return p.file.Texts(ctx, commits, func(commit git.Commit, text string, err error) error { return visit(commit.Time, text, err) })
}

func (p *Past) versionText(id store.VersionID) (string, error) {
	if p.doc == nil {
		return p.milestones[id], nil
	}
	return p.doc.VersionText(id)
}
