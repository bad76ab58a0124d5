package live_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"werkbaum/internal/live"
	"werkbaum/test/expect"
)

// rig holds one machine's requests until the test lets them go.
type rig struct {
	*backend
	*live.Machine
	out     []live.Request
	sent    []live.Patch
	disk    live.State
	rescues []live.Rescue
	full    bool // the disk
}

func newRig(t *testing.T, text string) *rig {
	r := &rig{backend: newBackend(t, text)}
	r.Machine = live.NewMachine(live.NewState(r.document()), r.clock.Now())
	r.settle()
	return r
}

func (r *rig) step() {
	work := r.Step(r.clock.Now())
	r.out = append(r.out, work.Requests...)
	if work.Merging != nil {
		work.Merging.Do()
		r.Merged(work.Merging)
	}
	switch {
	case work.Save == nil && work.Merging == nil:
		return
	case work.Save == nil:
	case r.full:
		r.Saved(errors.New("the disk is full"), r.clock.Now())
	default:
		r.disk, r.rescues = work.Save.State, append(r.rescues, work.Save.Rescues...)
		r.Saved(nil, r.clock.Now())
	}
	r.step()
}

func (r *rig) wait(duration time.Duration) {
	r.clock.Advance(duration)
	r.step()
}

func (r *rig) edit(text string) {
	r.Edit(text, r.clock.Now())
	r.step()
}

func (r *rig) sending() bool {
	return slices.ContainsFunc(r.out, func(request live.Request) bool { return request.Purpose == live.Send })
}

// serve lets a request reach the server, and holds the answer back.
func (r *rig) serve(purpose live.Purpose) live.Answer {
	r.t.Helper()
	i := slices.IndexFunc(r.out, func(request live.Request) bool { return request.Purpose == purpose })
	if i < 0 {
		r.t.Fatalf("no request of purpose %d in %+v", purpose, r.out)
	}
	request := r.out[i]
	r.out = slices.Delete(r.out, i, i+1)
	if purpose == live.Send {
		r.sent = append(r.sent, request.Patch)
	}
	return r.do(request)
}

func (r *rig) deliver(answer live.Answer) {
	r.Answered(answer, r.clock.Now())
	r.step()
}

func (r *rig) lose(answer live.Answer) {
	r.deliver(live.Answer{Request: answer.Request, Err: errNetwork})
}

// send types a text and returns the answer to its patch.
func (r *rig) send(text string) live.Answer {
	r.t.Helper()
	r.edit(text)
	r.wait(live.SendDelay)
	return r.serve(live.Send)
}

// settle lets ten seconds pass on a sound network.
func (r *rig) settle() {
	for range 10 {
		r.wait(time.Second)
		for i := 0; i < 5 && len(r.out) > 0; i++ {
			r.deliver(r.serve(r.out[len(r.out)-1].Purpose))
		}
	}
	r.wait(time.Second)
}

func (r *rig) status() live.Status { return r.Status(r.clock.Now()) }

func (r *rig) agreesOn(text string) {
	r.t.Helper()
	r.settle()
	expect.Alike(r.t, r.State().Text, text)
	expect.Alike(r.t, r.document().Content, text)
	expect.Alike(r.t, r.status(), live.Status{Connection: live.Online})
}
