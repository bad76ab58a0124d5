package library

import (
	"context"
	"errors"
	"sync"

	"werkbaum/internal/lock"
)

// Claim is the locks that a window has while a document is in front. It is safe
// for concurrent use.
type Claim struct {
	doc *Document

	mutex                  sync.Mutex
	lock, inFront, editors *lock.Lock
	released               bool
}

// Claim returns a claim that holds nothing yet. It does not block.
func (d *Document) Claim() *Claim { return &Claim{doc: d} }

// Take asks for the right to edit. It fails with a *lock.HeldError if another
// process has that, and with any other error if nothing can be written.
func (c *Claim) Take() error {
	profile, id := c.doc.profile, c.doc.ID
	if err := profile.ReadOnly(); err != nil {
		return err
	}
	inFront, _ := profile.InFront(id).Join() // It only delays an expiry, and a write brings the document back.
	c.keep(&c.inFront, inFront)
	if c.doc.Can().Sync {
		return nil
	}
	held, err := lock.Try(profile.LockPath(id), lock.Window)
	c.keep(&c.lock, held)
	return err
}

// Wait takes the right to edit as soon as its holder lets go.
func (c *Claim) Wait(ctx context.Context) error {
	held, err := lock.Wait(ctx, c.doc.profile.LockPath(c.doc.ID), lock.Window)
	c.keep(&c.lock, held)
	return err
}

// EditAnyway lets the holder know that this window edits without the lock.
func (c *Claim) EditAnyway() error {
	held, err := c.doc.profile.Editors(c.doc.ID).Join()
	c.keep(&c.editors, held)
	return err
}

// keep lets go at once of a lock that comes after Release.
func (c *Claim) keep(place **lock.Lock, held *lock.Lock) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if *place = held; c.released {
		_ = held.Release() // This closes the file, which frees the lock in any case.
	}
}

// Alone reports whether no other window edits the document without the lock.
func (c *Claim) Alone() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	others, err := c.doc.profile.Editors(c.doc.ID).HasOthers(c.editors)
	return !others && err == nil
}

// Release lets go of everything.
func (c *Claim) Release() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.released = true
	return errors.Join(c.editors.Release(), c.lock.Release(), c.inFront.Release())
}
