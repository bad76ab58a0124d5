package plan

import (
	"iter"
	"math"
	"slices"
)

// Wait is one thing that holds a node up.
type Wait struct {
	// Target is what the node or an ancestor depends on: a task or a branch.
	Target int
	// Task is an open task at or below Target.
	Task int
}

// WaitsFor lists what holds a node up, its own dependencies first. Tasks that
// wait for each other in a circle do not hold each other up. A target comes
// twice if two ancestors name it. Stop early where a list is shown: all tasks
// of a plan may each wait for thousands.
func (p *Plan) WaitsFor(node int) iter.Seq[Wait] {
	o := &p.Order
	return func(yield func(Wait) bool) {
		if o.gateOf == nil {
			return
		}
		rank := o.rankOf(node)
		for gate := o.gateOf[node]; o.holdsUp(gate, rank); {
			var targets []int32
			targets, gate = o.targets(gate)
			for _, target := range targets {
				if !o.holdsUp(target, rank) {
					break
				}
				if !yield(Wait{int(o.node[target]), o.Tasks[o.lowest[target]]}) {
					return
				}
			}
		}
	}
}

// Blockers are the first few targets of WaitsFor, each once. more tells whether there are others.
func (p *Plan) Blockers(node, most int) (targets []int, more bool) {
	for wait := range p.WaitsFor(node) {
		if slices.Contains(targets, wait.Target) {
			continue
		}
		if len(targets) == most {
			return targets, true
		}
		targets = append(targets, wait.Target)
	}
	return targets, false
}

// Causes follows a task to the first cause of its waiting: it yields the task,
// what that waits for, and so on up to a task that is started or ready.
func (p *Plan) Causes(task int) iter.Seq[int] {
	o := &p.Order
	return func(yield func(int) bool) {
		for at := task; yield(at) && p.Facts[at].State == StateWaiting && o.waits(at); {
			at = o.Tasks[o.lowest[o.gateOf[at]]]
		}
	}
}

func (o *Order) waits(task int) bool {
	return o.gateOf != nil && o.gateOf[task] != noVertex && o.holdsUp(o.gateOf[task], o.rankOf(task))
}

func (o *Order) rankOf(node int) int32 {
	if vertex, isTask := slices.BinarySearch(o.Tasks, node); isTask {
		return o.rank[vertex]
	}
	return math.MaxInt32
}

// holdsUp reports whether a vertex leads to a task outside the circle of this rank.
func (o *Order) holdsUp(vertex, rank int32) bool {
	return vertex != noVertex && o.rank[o.lowest[vertex]] < rank
}

// Graph lists for each vertex those that must be finished before it. It has no
// cycles: the tasks of a circle do not wait for each other, and whatever waits
// for one of them waits for all, by way of one more junction.
func (o *Order) Graph() (before [][]int32) {
	if o.before == nil {
		return make([][]int32, len(o.Tasks))
	}
	members := make([][]int32, len(o.before)) // by rank
	for task := range o.Tasks {
		members[o.rank[task]] = append(members[o.rank[task]], int32(task))
	}
	before = make([][]int32, len(o.before))
	circles := map[int32]int32{} // by rank
	for rank, tasks := range members {
		if len(tasks) > 1 {
			circles[int32(rank)], before = int32(len(before)), append(before, tasks)
		}
	}
	for vertex, list := range o.before {
		for _, earlier := range list {
			together := o.rank[earlier] == o.rank[vertex]
			if !together || !o.isTask(earlier) {
				before[vertex] = append(before[vertex], earlier)
			}
			if circle, isInOne := circles[o.rank[earlier]]; isInOne && !together {
				before[vertex] = append(before[vertex], circle)
			}
		}
	}
	return before
}
