package forecast

import (
	"context"
	"math"
)

const (
	nobody       = -1
	noJob        = -1
	never  ticks = math.MaxInt64
)

// run plays a problem through, moment by moment. At each moment it first takes
// in all that has happened, and then starts whatever can begin, the most urgent first.
//
// Only the most urgent ready job of each team is ever looked at. If a member is
// not free, the job is parked with that member until they are. That keeps a
// run near linear however many jobs are ready.
type run struct {
	*problem
	days []float64 // by job: what it takes in this run; a leave sets it to what is left

	now       ticks
	events    queue // a job ends or may begin; a leave makes an end out of date
	nextLeave int
	offered   queue   // jobs to look at now; the key is the job, the id who offered it
	ready     []queue // by team
	idle      queue   // workers, those with the least work of their own first
	workers   []worker
	passed    []int32 // vertices whose followers have yet to hear of it

	missing    []int32 // by vertex: how many of those before it are not done
	done       []ticks // by vertex; for a running job, when it will be
	from       []ticks // by job, as are the rest
	worker     []int32 // the first of those who do it
	stage      []stage
	isOffered  []bool // or parked
	isRecorded bool
	followed   [][]int32 // in the first run: the jobs that its workers came straight from
}

type stage uint8

const (
	waiting stage = iota
	running
	finished
)

type worker struct {
	capacity     int
	job, lastJob int32
	away         bool
	freeSince    ticks // the end of lastJob, or of a leave that began right then
	leftAt       ticks
	ownWork      ticks // how long the jobs that name them will still take
	parked       queue
}

func (w *worker) isFree() bool { return w.job == noJob && !w.away }

// listing is the worker's entry in run.idle; any other is out of date. Of those
// with no work of their own, the quickest comes first.
func (w *worker) listing(id int32) entry { return entry{w.ownWork - ticks(w.capacity), id} }

func newRun(pr *problem) *run {
	jobs, vertices := len(pr.jobs), len(pr.before)
	r := &run{
		problem: pr, days: make([]float64, jobs),
		ready: make([]queue, len(pr.teams)), workers: make([]worker, len(pr.assumes.Workers)),
		missing: make([]int32, vertices), done: make([]ticks, vertices),
		from: make([]ticks, jobs), worker: make([]int32, jobs), stage: make([]stage, jobs), isOffered: make([]bool, jobs),
		followed: make([][]int32, jobs),
	}
	for i := range pr.jobs {
		r.days[i] = pr.jobs[i].days
	}
	return r
}

func (r *run) play(ctx context.Context) error {
	r.reset()
	for moments := 0; r.now != never; moments++ {
		if moments%256 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		r.takeEvents()
		r.takeLeaves()
		r.dispatch()
		r.now = never
		if len(r.events) > 0 {
			r.now = r.events[0].key
		}
		if r.nextLeave < len(r.leaves) {
			r.now = min(r.now, r.leaves[r.nextLeave].at)
		}
	}
	r.isRecorded = true
	return nil
}

func (r *run) reset() {
	r.now, r.nextLeave, r.idle = 0, 0, r.idle[:0]
	clear(r.stage)
	clear(r.isOffered)
	for i := range r.workers {
		r.workers[i] = worker{capacity: r.assumes.Workers[i].Capacity, job: noJob, lastJob: noJob, parked: r.workers[i].parked[:0]}
	}
	work := make([]ticks, len(r.teams))
	for i := range r.jobs {
		work[r.jobs[i].team] += r.planned(int32(i))
	}
	for i := range r.teams {
		for _, member := range r.teams[i].members {
			r.workers[member].ownWork += work[i]
		}
	}
	for i := range r.workers {
		r.release(int32(i))
	}
	for vertex := range r.before {
		if r.missing[vertex] = int32(len(r.before[vertex])); r.missing[vertex] == 0 {
			r.unblock(int32(vertex))
		}
	}
}

func (r *run) planned(job int32) ticks {
	return duration(r.jobs[job].days, r.teams[r.jobs[job].team].capacity)
}

// unblock takes a vertex that waits for nothing any more.
func (r *run) unblock(vertex int32) {
	if int(vertex) >= len(r.jobs) {
		r.done[vertex], r.passed = r.now, append(r.passed, vertex)
		return
	}
	switch j := &r.jobs[vertex]; {
	case j.notBefore > r.now:
		r.events.push(entry{j.notBefore, vertex})
	case j.days == 0: // a milestone needs nobody's time
		r.from[vertex], r.done[vertex], r.stage[vertex], r.worker[vertex] = r.now, r.now, finished, nobody
		if j.team != anyone {
			r.worker[vertex] = r.teams[j.team].members[0]
		}
		r.passed = append(r.passed, vertex)
	default:
		r.ready[j.team].push(entry{id: vertex})
		r.offerFirst(j.team)
	}
}

func (r *run) takeEvents() {
	for len(r.events) > 0 && r.events[0].key <= r.now {
		switch job := r.events.pop().id; {
		case r.stage[job] == waiting:
			r.unblock(job)
		case r.stage[job] == running && r.done[job] == r.now:
			r.finish(job)
		}
	}
	for i := 0; i < len(r.passed); i++ {
		for _, later := range r.after[r.passed[i]] {
			if r.missing[later]--; r.missing[later] == 0 {
				r.unblock(later)
			}
		}
	}
	r.passed = r.passed[:0]
}

func (r *run) finish(job int32) {
	r.stage[job], r.passed = finished, append(r.passed, job)
	for _, member := range r.crew(job) {
		w := &r.workers[member]
		w.job, w.lastJob, w.freeSince = noJob, job, r.now
		r.release(member)
	}
}

// crew are those who work on a job that has begun.
func (r *run) crew(job int32) []int32 {
	if team := r.jobs[job].team; team != anyone {
		return r.teams[team].members
	}
	return r.worker[job : job+1]
}

// lastDay is the number of the last day worked on a job. A milestone falls on
// the day on which what it waits for ends.
func (r *run) lastDay(job int32) int {
	return int(max(r.done[job]-1, r.jobs[job].notBefore) / day)
}

// critical walks back from the end along all that something began right after.
func (r *run) critical() []bool {
	critical, end := make([]bool, len(r.before)), ticks(0)
	var work []int32
	mark := func(vertex int32) {
		if !critical[vertex] {
			critical[vertex], work = true, append(work, vertex)
		}
	}
	for job := range r.jobs {
		end = max(end, r.done[job])
	}
	for job := range r.jobs {
		if r.done[job] == end {
			mark(int32(job))
		}
	}
	for next := 0; next < len(work); next++ {
		vertex := work[next]
		began := r.done[vertex]
		if int(vertex) < len(r.jobs) {
			began = r.from[vertex]
			for _, job := range r.followed[vertex] {
				mark(job)
			}
		}
		for _, earlier := range r.before[vertex] {
			if r.done[earlier] == began {
				mark(earlier)
			}
		}
	}
	return critical
}
