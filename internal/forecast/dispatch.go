package forecast

// offerFirst has a team's most urgent ready job looked at, unless that is due to happen.
func (r *run) offerFirst(team int32) {
	if ready := r.ready[team]; len(ready) > 0 && !r.isOffered[ready[0].id] {
		r.isOffered[ready[0].id] = true
		r.offered.push(entry{ticks(ready[0].id), nobody})
	}
}

// release has work found for a worker who may have become free.
func (r *run) release(id int32) {
	w := &r.workers[id]
	if !w.isFree() {
		return
	}
	if r.assumes.Unassigned > 0 {
		r.idle.push(w.listing(id))
	}
	r.offerParked(id)
	r.offerFirst(anyone)
}

func (r *run) offerParked(id int32) {
	if w := &r.workers[id]; w.isFree() && len(w.parked) > 0 {
		r.offered.push(entry{ticks(w.parked.pop().id), id})
	}
}

// dispatch starts whatever can begin now.
func (r *run) dispatch() {
	for len(r.offered) > 0 {
		offer := r.offered.pop()
		job := int32(offer.key)
		team := r.jobs[job].team
		r.isOffered[job] = false
		if r.ready[team][0].id == job && r.findCrew(job) {
			r.ready[team].pop()
			r.start(job)
			r.offerFirst(team)
		}
		if offer.id != nobody {
			r.offerParked(offer.id)
		}
	}
}

// findCrew reports whether all who are needed are free, and else parks the job.
func (r *run) findCrew(job int32) bool {
	members := r.teams[r.jobs[job].team].members
	for _, member := range members {
		if w := &r.workers[member]; !w.isFree() {
			r.isOffered[job] = true
			w.parked.push(entry{id: job})
			return false
		}
	}
	if len(members) > 0 {
		r.worker[job] = members[0]
		return true
	}
	for len(r.idle) > 0 {
		first := r.idle.pop()
		if w := &r.workers[first.id]; w.isFree() && first == w.listing(first.id) {
			r.worker[job] = first.id
			return true
		}
	}
	return false
}

func (r *run) start(job int32) {
	capacity, latest := r.teams[r.jobs[job].team].unlisted, int32(noJob)
	for _, member := range r.crew(job) {
		w := &r.workers[member]
		w.job, capacity = job, capacity+w.capacity
		if r.jobs[job].team != anyone {
			w.ownWork -= r.planned(job)
		}
		if !r.isRecorded && w.lastJob != noJob && w.lastJob != latest && w.freeSince == r.now {
			r.followed[job], latest = append(r.followed[job], w.lastJob), w.lastJob
		}
	}
	r.stage[job], r.from[job], r.done[job] = running, r.now, r.endAt(job, capacity)
	r.events.push(entry{r.done[job], job})
}

// endAt is when a job ends if it goes on at a capacity. What rounding has taken
// off is given back at the end of a day, or the next job would begin a day early.
func (r *run) endAt(job int32, capacity int) ticks {
	const crumb = 100
	end := r.now + max(duration(r.days[job], capacity), 1)
	if rest := day - end%day; rest <= crumb {
		end += rest
	}
	return end
}

// takeLeaves lets workers go and come back. Their job goes on with those who are there.
func (r *run) takeLeaves() {
	for ; r.nextLeave < len(r.leaves) && r.leaves[r.nextLeave].at <= r.now; r.nextLeave++ {
		l := r.leaves[r.nextLeave]
		w := &r.workers[l.worker]
		if w.job != noJob {
			r.changePace(w.job, l)
		}
		if l.back && w.freeSince == w.leftAt {
			w.freeSince = r.now
		}
		w.away, w.leftAt = !l.back, r.now
		r.release(l.worker)
	}
}

func (r *run) changePace(job int32, l leave) {
	was := r.teams[r.jobs[job].team].unlisted
	for _, member := range r.crew(job) {
		if w := &r.workers[member]; !w.away {
			was += w.capacity
		}
	}
	now := was - r.workers[l.worker].capacity
	if l.back {
		now = was + r.workers[l.worker].capacity
	}
	if was > 0 {
		r.days[job] = (r.done[job] - r.now).days() * float64(was) / 100
	}
	if r.done[job] = never; now > 0 {
		r.done[job] = r.endAt(job, now)
		r.events.push(entry{r.done[job], job})
	}
}
