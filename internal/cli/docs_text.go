package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"werkbaum/internal/lock"
	"werkbaum/internal/notation"
	"werkbaum/internal/store"
)

func newDocsNew(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "new NAME",
		Short:   "Create a document from standard input, and print its id",
		Example: "  werkbaum docs new Launch < launch.werkbaum",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if store.CleanName(args[0]) == "" {
				return store.ErrEmptyName
			}
			profile, err := g.openProfile()
			if err != nil {
				return err
			}
			text, err := readText(cmd, "-")
			if err != nil {
				return err
			}
			doc, err := profile.Create(store.Draft{ID: store.NewID(), Meta: store.Meta{Name: args[0], Named: true}, Text: text})
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), doc.ID)
			return err
		},
	}
}

func newDocsCat(g *globals) *cobra.Command {
	var version uint64
	cmd := onDocument(g, &cobra.Command{
		Use:   "cat DOC",
		Short: "Print a document's stored text, byte for byte",
		Example: `  werkbaum docs cat Launch
  werkbaum docs cat Launch --version 3`,
		Args: cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, profile *store.Profile, entry store.Entry, _ []string) (err error) {
		var doc store.Document
		if cmd.Flags().Changed("version") {
			doc.Text, err = profile.VersionText(entry.ID, store.VersionID(version))
		} else {
			doc, err = profile.Load(entry.ID)
		}
		if errors.Is(err, store.ErrNoVersion) {
			return fmt.Errorf("%q has no version %d; `werkbaum docs history` lists them", entry.Name, version)
		} else if err != nil {
			return err
		}
		_, err = io.WriteString(cmd.OutOrStdout(), doc.Text)
		return err
	})
	cmd.Flags().Uint64Var(&version, "version", 0, "print the earlier version with this `number` instead")
	return cmd
}

func newDocsPut(g *globals) *cobra.Command {
	var force bool
	cmd := onDocument(g, &cobra.Command{
		Use:   "put DOC",
		Short: "Replace a document's text with standard input",
		Long: `Replace a document's text with standard input. The text that it replaces is
kept as an earlier version. While a window holds the document, nothing is
written and the exit code is 3. A shared document's text goes to its server,
unless that has changed since this computer last saw it.`,
		Example: `  werkbaum docs put Launch < launch.werkbaum
  werkbaum docs cat Launch --version 3 | werkbaum docs put Launch`,
		Args: cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, profile *store.Profile, doc store.Entry, _ []string) error {
		if doc.Deleted() {
			return fmt.Errorf("%q is deleted; `werkbaum docs restore` brings it back", doc.Name)
		}
		// Input may take long, and the lock would keep windows waiting meanwhile.
		text, err := readText(cmd, "-")
		if err != nil {
			return err
		}
		if doc.Kind == store.Live {
			return putShared(cmd.Context(), profile, doc.ID, text, force)
		}
		held, err := claim(profile, doc, force)
		if err != nil {
			return err
		}
		return cmp.Or(putText(profile, doc, text), held.Release())
	})
	cmd.Flags().BoolVar(&force, "force", false, "write even while a window holds the document, or over unseen changes to a shared one")
	return cmd
}

// claim takes the document's lock or, with force, joins those who edit anyway.
// It returns nil where there is no lock to be had.
func claim(profile *store.Profile, doc store.Entry, force bool) (held *lock.Lock, err error) {
	held, err = lockAfterCommands(profile.LockPath(doc.ID))
	if _, taken := errors.AsType[*lock.HeldError](err); taken {
		if !force {
			return nil, &exitError{exitHeld, fmt.Errorf("%q is %w; --force writes anyway", doc.Name, err)}
		}
		held, err = profile.Editors(doc.ID).Join()
	}
	if errors.Is(err, lock.ErrUnavailable) {
		return nil, nil
	}
	return held, err
}

// lockAfterCommands waits for other commands, which hold a lock only for one write.
func lockAfterCommands(path string) (*lock.Lock, error) {
	for start := time.Now(); ; {
		held, err := lock.Try(path, lock.Command)
		taken, ok := errors.AsType[*lock.HeldError](err)
		if !ok || taken.Holder.Role != lock.Command || time.Since(start) >= store.MaxWait {
			return held, err
		}
	}
}

func putText(profile *store.Profile, doc store.Entry, text string) error {
	write := store.Write{Text: text, Base: doc.Revision, Run: store.NewRun(), Keep: store.BeforePut}
	if !doc.Named {
		write.Label = notation.Parse(text).Title()
	}
	written, err := profile.Write(doc.ID, write)
	if err == nil && written.Deleted() {
		return fmt.Errorf("%q was deleted meanwhile; `werkbaum docs restore` brings it back with this text", doc.Name)
	}
	return err
}
