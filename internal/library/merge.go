package library

import (
	"context"

	"werkbaum/internal/change"
	"werkbaum/internal/store"
)

// Merge makes the changes that lead from base to text, in whatever the document
// holds by now, also while a window has it. Where the two collide, text wins,
// and conflicts counts those places. The text from before is kept as a version.
func (d *Document) Merge(ctx context.Context, base, text string) (conflicts int, err error) {
	_, err = d.rewrite(ctx, func(stored string) (string, store.Reason, error) {
		merged := change.Merge(base, text, stored)
		if conflicts = len(merged.Conflicts); conflicts > 0 {
			return merged.Text(change.Ours), store.Overwritten, nil
		}
		return merged.Text(change.Ours), store.BeforePut, nil
	})
	return conflicts, err
}
