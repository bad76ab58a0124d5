// Package wording puts errors and warnings into the user's language, for the
// window and the command line alike. A new error is one row in knownCauses.
package wording

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"syscall"

	"werkbaum/internal/export"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/git"
	"werkbaum/internal/host"
	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/live"
	"werkbaum/internal/lock"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/plain"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
	"werkbaum/internal/tracker"
	"werkbaum/internal/webstore"
	"werkbaum/internal/workspace"
)

// Error words an error for users, with the file or address that it is about. No error is "".
func Error(err error) string {
	if err == nil {
		return ""
	}
	if _, ok := errors.AsType[*tracker.Error](err); ok {
		return trackerError(err)
	}
	subject := ""
	if about, ok := errors.AsType[*store.FileError](err); ok {
		subject, err = about.Path, about.Err
	} else if about, ok := errors.AsType[*source.FetchError](err); ok {
		subject, err = about.Address, about.Err
	} else if about, ok := errors.AsType[*fs.PathError](err); ok {
		subject, err = about.Path, about.Err
	} else if message, known := find(err, refusedEdits()); known {
		return message
	}
	if subject == "" {
		return cause(err)
	}
	return i18n.T("error.about", "Cause", cause(err), "Subject", subject)
}

func find(err error, among []knownCause) (message string, found bool) {
	for _, known := range among {
		if errors.Is(err, known.err) {
			return known.message, true
		}
	}
	return "", false
}

// cause falls back on the error's own English for what nobody foresaw.
func cause(err error) string {
	if nul, ok := errors.AsType[*plain.NULError](err); ok {
		return i18n.T("error.nul", "Line", nul.Line)
	}
	if bad, ok := errors.AsType[*plain.EncodingError](err); ok {
		return i18n.T("text.notUTF8", "Line", bad.Line)
	}
	if empty, ok := errors.AsType[*notation.NoTreeError](err); ok {
		return NoTree(empty.Line)
	}
	if missing, ok := errors.AsType[*outline.FindError](err); ok {
		return nodeNotFound(missing)
	}
	if stranger, ok := errors.AsType[*outline.NoChildError](err); ok {
		return i18n.T("text.noChild", "Name", stranger.Sibling, "Parent", stranger.Parent)
	}
	if problem, ok := errors.AsType[*foreign.Problem](err); ok {
		return fileProblem(problem)
	}
	if message, known := find(err, append(knownCauses(), trackerCauses()...)); known {
		return message
	}
	if status, ok := errors.AsType[*source.StatusError](err); ok {
		return i18n.T("error.status", "Code", status.Code)
	}
	if status, ok := errors.AsType[live.StatusError](err); ok {
		return i18n.T("error.status", "Code", int(status))
	}
	if _, ok := errors.AsType[*net.OpError](err); ok {
		return i18n.T("error.unreachable")
	}
	if _, ok := errors.AsType[*lock.HeldError](err); ok {
		return i18n.T("error.held")
	}
	if _, ok := errors.AsType[*export.TooLargeError](err); ok {
		return i18n.T("error.pictureTooLarge")
	}
	return err.Error()
}

type knownCause struct {
	err     error
	message string
}

// knownCauses lists the more particular first, since an error may be several of them.
func knownCauses() []knownCause {
	return []knownCause{
		{outline.ErrNoNode, i18n.T("editor.no_node")},
		{outline.ErrMisread, i18n.T("editor.misread")},
		{outline.ErrNoSibling, i18n.T("editor.no_sibling")},
		{outline.ErrTopLevel, i18n.T("editor.top_level")},
		{outline.ErrOwnSubtree, i18n.T("editor.own_subtree")},
		{outline.ErrNoID, i18n.T("editor.no_id")},
		{outline.ErrNoBlock, i18n.T("editor.no_block")},
		{outline.ErrInvalidID, i18n.T("editor.invalid_id")},
		{outline.ErrIDTaken, i18n.T("editor.id_taken")},
		{outline.ErrIDInUse, i18n.T("text.idInUse")},
		{outline.ErrNoLabel, i18n.T("text.noLabel")},
		{outline.ErrInvalidLink, i18n.T("text.invalidLink")},
		{outline.ErrInvalidName, i18n.T("text.invalidName")},
		{outline.ErrInvalidDays, i18n.T("text.invalidDays")},
		{outline.ErrOwnDependency, i18n.T("text.ownDependency")},
		{workspace.ErrViewOnly, i18n.T("error.viewOnly")},
		{workspace.ErrOpening, i18n.T("error.opening")},
		{library.ErrReadLink, i18n.T("page.onlyReads")},
		{library.ErrNotWritable, i18n.T("documents.addressNotWritable")},
		{library.ErrDeleted, i18n.T("error.deleted")},
		{store.ErrNotFound, i18n.T("error.noDocument")},
		{store.ErrErased, i18n.T("error.noDocument")},
		{store.ErrNoVersion, i18n.T("error.noVersion")},
		{library.ErrNoEarlier, i18n.T("status.noEarlier")},
		{library.ErrNoHistory, i18n.T("status.noHistory")},
		{git.ErrNotThere, i18n.T("status.notInRevision")},
		{store.ErrBusy, i18n.T("error.busy")},
		{store.ErrDamaged, i18n.T("error.damaged")},
		{store.ErrNotDamaged, i18n.T("repair.notDamaged")},
		{store.ErrNothingFound, i18n.T("repair.nothingFound")},
		{store.ErrNoLocks, i18n.T("repair.noLocks")},
		{store.ErrNewer, i18n.T("error.newer")},
		{store.ErrFull, i18n.T("error.full")},
		{syscall.ENOSPC, i18n.T("error.full")},
		{store.ErrUnwritable, i18n.T("error.unwritable")},
		{library.ErrOnlyRead, i18n.T("problem.onlyRead")},
		{plain.ErrTooLarge, i18n.T("error.tooLarge")},
		{plain.ErrTooManyLines, i18n.T("error.tooManyLines")},
		{plain.ErrNotUTF8, i18n.T("error.notUTF8")},
		{source.ErrBadAddress, i18n.T("error.badAddress")},
		{source.ErrHTML, i18n.T("error.html")},
		{source.ErrTimeout, i18n.T("error.timeout")},
		{source.ErrNotAFile, i18n.T("error.notAFile")},
		{source.ErrNoAnswer, i18n.T("error.driveHangs")},
		{context.DeadlineExceeded, i18n.T("error.timeout")},
		{live.ErrNotAddress, i18n.T("error.notShareLink")},
		{live.ErrNotServerAddress, i18n.T("error.badAddress")},
		{live.ErrNotServer, i18n.T("error.notServer")},
		{live.ErrNotFound, i18n.T("error.notOnServer")},
		{live.ErrServerFull, i18n.T("server.full")},
		{live.ErrServerFailed, i18n.T("server.failed")},
		{live.ErrTooLong, i18n.T("error.tooLongToShare")},
		{webstore.ErrNotStorage, i18n.T("error.notStorage")},
		{webstore.ErrTooLarge, i18n.T("error.storageTooLarge")},
		{webstore.ErrTooMany, i18n.T("error.storageTooLarge")},
		{webstore.ErrIncomplete, i18n.T("error.incompleteExport")},
		{webstore.ErrMalformed, i18n.T("error.malformed")},
		{host.ErrNoClipboardTool, i18n.T("error.noClipboardTool")},
		{fs.ErrNotExist, i18n.T("error.noFile")},
		{fs.ErrPermission, i18n.T("error.permission")},
	}
}

// refusedEdits words the limits where they stop an edit, and no file is to blame.
func refusedEdits() []knownCause {
	return []knownCause{
		{library.ErrOnlyRead, i18n.T("problem.onlyRead")},
		{plain.ErrTooLarge, i18n.T("editor.too_large")},
		{plain.ErrTooManyLines, i18n.T("editor.too_many_lines")},
		{plain.ErrNotUTF8, i18n.T("editor.not_text")},
	}
}

// GaveWay tells that so many automatic versions were removed from a full disk.
func GaveWay(count int) string { return i18n.T("documents.gaveWay", "Number", count) }
