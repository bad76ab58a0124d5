package live

import (
	"context"
	"time"
)

// Purpose says what a request is for.
type Purpose int

// The purposes of a request.
const (
	Poll     Purpose = iota // wait for news since a version
	Send                    // send the patch in flight
	Load                    // fetch the whole document
	Identify                // ask which kind of server this is
	Trace                   // see in the feed whether the patch in flight arrived
)

// Request is something that a [Machine] wants of the server.
type Request struct {
	Purpose Purpose
	Since   int64         // the version that the writer has
	Wait    time.Duration // Poll
	Patch   Patch         // Send
}

// Answer is the outcome of a request. Err, or what its purpose asks for, is set.
type Answer struct {
	Request  Request
	Err      error
	Feed     *Feed // nil if nothing happened
	Accepted *Accepted
	Collided *Collided
	Document Document
	Info     Info
}

// Do makes a machine's request.
func (c Client) Do(ctx context.Context, address Address, request Request) Answer {
	answer := Answer{Request: request}
	switch request.Purpose {
	case Poll, Trace:
		answer.Feed, answer.Err = c.changes(ctx, address, request.Since, request.Wait)
	case Send:
		answer.Accepted, answer.Collided, answer.Err = c.patch(ctx, address, request.Patch)
	case Load:
		answer.Document, answer.Err = c.Get(ctx, address)
	case Identify:
		answer.Info, answer.Err = c.info(ctx, address.api())
	}
	return answer
}
