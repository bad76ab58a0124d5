package workspace

import "sync"

// lane runs blocking jobs one after the other. It has a goroutine only while it
// has work. A job that hangs holds up its own lane and no other.
type lane struct {
	mu   sync.Mutex
	jobs []func() // the first is running
}

// aside returns a lane for one job that is in no order with others.
func aside() *lane { return new(lane) }

func (l *lane) run(job func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.jobs = append(l.jobs, job)
	if len(l.jobs) == 1 {
		go l.work(job)
	}
}

func (l *lane) work(job func()) {
	for job != nil {
		job()
		job = l.next()
	}
}

func (l *lane) next() func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.jobs[0] = nil
	if l.jobs = l.jobs[1:]; len(l.jobs) == 0 {
		return nil
	}
	return l.jobs[0]
}

// get runs a job on a lane, and then hands its result to the owner. Results of
// one lane arrive in the order of their jobs.
func get[T any](w *Workspace, l *lane, job func() (T, error), then func(T, error)) {
	w.underWay++
	l.run(func() {
		result, err := job()
		w.inbox.send(func() {
			w.underWay--
			then(result, err)
		})
	})
}

// do is get for a job without a result.
func do(w *Workspace, l *lane, job func() error, then func(error)) {
	get(w, l, func() (struct{}, error) { return struct{}{}, job() }, func(_ struct{}, err error) { then(err) })
}

// turns lets operations of several steps on one document take turns, so that
// each sees what the one before has left. It belongs to the owner.
type turns struct {
	waiting []func(end func()) // the first is having its turn
}

// take starts the operation once all earlier ones have called end.
func (t *turns) take(operation func(end func())) {
	t.waiting = append(t.waiting, operation)
	if len(t.waiting) == 1 {
		operation(t.end)
	}
}

func (t *turns) end() {
	t.waiting[0] = nil
	if t.waiting = t.waiting[1:]; len(t.waiting) > 0 {
		t.waiting[0](t.end)
	}
}

// refresh repeats a look at something that changes, without piling looks up:
// however often it is asked for during one, exactly one more follows. It
// belongs to the owner.
type refresh struct {
	running, again bool
}

func (r *refresh) request(look func(end func())) {
	if r.running {
		r.again = true
		return
	}
	r.running = true
	look(func() {
		again := r.again
		*r = refresh{}
		if again {
			r.request(look)
		}
	})
}
