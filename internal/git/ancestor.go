package git

import (
	"context"

	"werkbaum/internal/plain"
)

// Ancestor returns the text that both sides of a file's unsettled conflict started from.
// It fails if git is not in the middle of one.
func (f File) Ancestor(ctx context.Context) (string, error) {
	// Opening a file is enough to get here, and a repository's settings can name
	// programs: one that watches the index, and those that fetch what a clone lacks.
	cmd, stderr := command(ctx, f.Root, "-c", "core.fsmonitor=", "cat-file", "blob", ":1:"+f.Path)
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=")
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", explain(ctx, err, stderr)
	}
	text, err := plain.Read(out)
	_ = out.Close() // which ends git, should the text be too large
	if ended := explain(ctx, cmd.Wait(), stderr); err == nil {
		err = ended
	}
	return text, err
}
