package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"werkbaum/internal/plain"
)

// File is a file in a working tree.
type File struct {
	Root string // the top of the working tree
	Path string // from there, with forward slashes
}

// Find returns the file at a path, which need not be committed. It fails with
// ErrMissing or ErrNoRepository.
func Find(ctx context.Context, path string) (File, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return File{}, err
	}
	root, err := Root(ctx, filepath.Dir(path))
	if err != nil {
		return File{}, err
	}
	prefix, err := Run(ctx, filepath.Dir(path), "rev-parse", "--show-prefix")
	return File{root, strings.TrimSuffix(prefix, "\n") + filepath.Base(path)}, err
}

// Commit is one version of a file.
type Commit struct {
	ID              string
	Time            time.Time // when it was committed
	Author, Subject string

	blob string
}

// Commits lists the commits of the present branch that changed the file, newest
// first, also under its earlier names. A merge stands for all that it brought in.
func (f File) Commits(ctx context.Context) ([]Commit, error) {
	head, err := f.resolve(ctx, "HEAD")
	if errors.Is(err, ErrNoRevision) {
		return nil, nil // nothing has been committed yet
	} else if err != nil {
		return nil, err
	}
	return f.log(ctx, head)
}

// At returns the file's text at a revision, such as "HEAD~3" or a tag, and the
// commit that last changed it. It fails with ErrNoRevision or ErrNotThere.
func (f File) At(ctx context.Context, revision string) (text string, commit Commit, err error) {
	id, err := f.resolve(ctx, revision)
	if err != nil {
		return "", commit, err
	}
	commits, err := f.log(ctx, id, "--max-count=1")
	if err == nil && len(commits) == 0 {
		commits, err = f.underEarlierName(ctx, id)
	}
	if err != nil {
		return "", commit, err
	}
	err = f.Texts(ctx, commits[:1], func(_ Commit, read string, readErr error) error {
		text = read
		return readErr
	})
	return text, commits[0], err
}

// underEarlierName finds the newest commit of the file that a revision holds.
func (f File) underEarlierName(ctx context.Context, revision string) ([]Commit, error) {
	commits, err := f.Commits(ctx)
	if err != nil {
		return nil, err
	}
	later, err := Run(ctx, f.Root, "rev-list", "--first-parent", revision+"..HEAD", "--")
	if err != nil {
		return nil, err
	}
	for i, commit := range commits {
		if !strings.Contains(later, commit.ID) {
			return commits[i:], nil
		}
	}
	return nil, ErrNotThere
}

// resolve turns a revision's name into a commit's id. The name goes in on
// standard input, where git cannot take it for an option.
func (f File) resolve(ctx context.Context, revision string) (id string, err error) {
	if revision == "" || strings.ContainsAny(revision, "\r\n\x00") {
		return "", ErrNoRevision
	}
	cmd, stderr := command(ctx, f.Root, "cat-file", "--batch-check=%(objectname)")
	cmd.Stdin = strings.NewReader(revision + "^{commit}\n")
	out, err := cmd.Output()
	if ctx.Err() != nil || errors.Is(explain(ctx, err, stderr), ErrMissing) {
		return "", explain(ctx, err, stderr)
	}
	if id = strings.TrimSpace(string(out)); err != nil || strings.Contains(id, " ") {
		return "", ErrNoRevision
	}
	return id, nil
}

func (f File) log(ctx context.Context, from string, options ...string) (commits []Commit, err error) {
	args := append([]string{
		"--literal-pathspecs", "-c", "log.showRoot=true", "log", "--follow", "--first-parent", "-m", "--raw", "--no-abbrev", "-z",
		"--no-show-signature", "--no-color", "--encoding=UTF-8", "--format=%H%x00%ct%x00%an%x00%s",
	}, options...)
	out, err := Run(ctx, f.Root, append(args, from, "--", f.Path)...)
	if err != nil {
		return nil, err
	}
	// A commit is four fields, then ":modes blobs status" and one path, or two for a rename.
	for fields := strings.Split(out, "\x00"); len(fields) > 5; {
		seconds, err := strconv.ParseInt(fields[1], 10, 64)
		change := strings.Fields(fields[4])
		if err != nil || len(change) != 5 {
			return nil, fmt.Errorf("git's log cannot be read at %.40q", fields[0])
		}
		if change[4] != "D" {
			commits = append(commits, Commit{fields[0], time.Unix(seconds, 0), fields[2], fields[3], change[3]})
		}
		if fields = fields[6:]; strings.ContainsAny(change[4], "RC") && len(fields) > 0 {
			fields = fields[1:]
		}
	}
	return commits, nil
}

// Texts reads the file as some of its commits have it, all with one process.
// visit gets one of package plain's errors for a version that is no text; its own
// error ends the reading.
func (f File) Texts(ctx context.Context, commits []Commit, visit func(commit Commit, text string, err error) error) error {
	var blobs strings.Builder
	for _, commit := range commits {
		blobs.WriteString(commit.blob + "\n")
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	cmd, stderr := command(running, f.Root, "cat-file", "--batch=%(objectsize)")
	cmd.Stdin = strings.NewReader(blobs.String())
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return explain(ctx, err, stderr)
	}
	if err = readBlobs(bufio.NewReader(pipe), commits, visit); err != nil {
		stop()
	}
	if ended := explain(ctx, cmd.Wait(), stderr); err == nil || ctx.Err() != nil {
		return ended
	}
	return err
}

func readBlobs(out *bufio.Reader, commits []Commit, visit func(Commit, string, error) error) error {
	for _, commit := range commits {
		header, _ := out.ReadString('\n') // without one there is no size
		size, err := strconv.ParseInt(strings.TrimSpace(header), 10, 64)
		if err != nil {
			return ErrNotThere
		}
		blob := &io.LimitedReader{R: out, N: size}
		text, readErr := plain.Read(blob)
		if _, err := out.Discard(int(blob.N) + len("\n")); err != nil {
			return err
		}
		if err := visit(commit, text, readErr); err != nil {
			return err
		}
	}
	return nil
}
