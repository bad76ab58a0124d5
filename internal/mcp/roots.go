package mcp

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"werkbaum/internal/source"
)

const planEnding = ".werkbaum"

// roots are the folders that are served: absolute, and with their links resolved.
type roots []string

func resolveRoots(folders []string) (resolved roots, err error) {
	for _, folder := range folders {
		path, err := source.Resolve(folder)
		if err != nil {
			return nil, err
		}
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("the root %s is no folder", folder)
		}
		resolved = append(resolved, path)
	}
	return resolved, nil
}

// resolve follows all links in a path, and refuses it unless it then lies below
// a root. A relative path starts at the first root that has it, else at the first.
func (r roots) resolve(path string) (string, error) {
	if source.IsURL(path) {
		return "", fmt.Errorf("%s is an address, and this server fetches none", path)
	}
	full := path
	if !filepath.IsAbs(path) {
		has := func(root string) bool {
			_, err := os.Lstat(filepath.Join(root, path))
			return err == nil
		}
		full = filepath.Join(r[max(0, slices.IndexFunc(r, has))], path)
	}
	// One answer for all failures, so that it tells nothing about what is outside.
	if full, err := source.Resolve(full); err == nil && r.hold(full) {
		return full, nil
	}
	return "", fmt.Errorf("%s is outside the roots (%s)", path, strings.Join(r, ", "))
}

func (r roots) hold(path string) bool {
	return slices.ContainsFunc(r, func(root string) bool {
		inside, err := filepath.Rel(root, path)
		return err == nil && filepath.IsLocal(inside)
	})
}

// isNotation tells the files that are taken for plans. Any text can be read as
// one, but an agent must not reach keys or scripts through this server.
func isNotation(path string) bool {
	ending := strings.ToLower(filepath.Ext(path))
	return ending == planEnding || ending == ".txt"
}

// plansIn lists the plan files below a folder, up to a number.
func (r roots) plansIn(ctx context.Context, folder string, most int) (paths []string, err error) {
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // a folder that cannot be read hides nothing else
		case len(paths) >= most:
			return filepath.SkipAll
		case entry.IsDir() && path != folder && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case !entry.IsDir() && strings.EqualFold(filepath.Ext(path), planEnding):
			if full, err := r.resolve(path); err == nil && isNotation(full) {
				paths = append(paths, r.shown(path))
			}
		}
		return ctx.Err()
	})
	return paths, err
}

// shown is relative for the first root, as an agent in that folder would say it.
func (r roots) shown(path string) string {
	if inside, err := filepath.Rel(r[0], path); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return path
}
