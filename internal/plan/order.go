package plan

import (
	"slices"

	"werkbaum/internal/notation"
)

// Order says which open tasks come before which.
//
// A dependency between two branches makes every task of one wait for every task
// of the other. To stay linear, the graph has junctions besides the tasks: a
// gate for a node with dependencies, which all tasks below it wait for, and a
// group for a branch that is depended on, which waits for all tasks in it.
type Order struct {
	// Tasks are the nodes of the open tasks in text order. The first len(Tasks)
	// vertices stand for them, and the rest are junctions.
	Tasks []int

	before [][]int32 // by vertex; a gate's list ends with the gate above it
	node   []int32   // by vertex
	gates  int32     // the first gate; the groups lie between the tasks and the gates
	gateOf []int32   // by node: that of the nearest node at or above it that has one

	// By vertex. Vertices in one circle have the same rank, and whatever else a
	// vertex waits for has a lower one.
	rank []int32
	// By vertex: the task itself, or of the tasks that a junction leads to the lowest in rank.
	lowest []int32
}

const noVertex = -1

// findOrder needs the open tasks counted.
func (a *analysis) findOrder() {
	o := &a.Order
	for _, station := range a.Stations {
		if a.Facts[station].IsOpenTask() {
			o.Tasks = append(o.Tasks, station)
		}
	}
	vertexOf, dependents := a.findTargets()
	if len(dependents) == 0 {
		return
	}
	o.addGroups(a.nodes, vertexOf)
	o.addGates(a.nodes, vertexOf, dependents)
	o.rankVertices()
	o.findLowest()
}

// dependency is one that makes open tasks wait.
type dependency struct{ from, target int }

// findTargets lists the dependencies that matter, and gives a vertex to the
// tasks and to the branches that they name.
func (a *analysis) findTargets() (vertexOf []int32, dependencies []dependency) {
	o := &a.Order
	hasOpenTask := func(node int) bool {
		first, _ := slices.BinarySearch(o.Tasks, node)
		return first < len(o.Tasks) && o.Tasks[first] < a.nodes[node].End
	}
	for from := range a.nodes {
		for _, target := range a.nodes[from].Targets {
			apart := target != notation.None && (a.nodes[target].End <= from || a.nodes[from].End <= target)
			if apart && hasOpenTask(from) && hasOpenTask(target) {
				dependencies = append(dependencies, dependency{from, target})
			}
		}
	}
	if len(dependencies) == 0 {
		return nil, nil
	}
	vertexOf = slices.Repeat([]int32{noVertex}, len(a.nodes))
	o.node = make([]int32, 0, len(o.Tasks)+2*len(dependencies))
	o.before = make([][]int32, 0, cap(o.node))
	for _, task := range o.Tasks {
		vertexOf[task] = o.add(task)
	}
	for _, d := range dependencies {
		if vertexOf[d.target] == noVertex {
			vertexOf[d.target] = o.add(d.target)
		}
	}
	return vertexOf, dependencies
}

func (o *Order) add(node int) (vertex int32) {
	o.node, o.before = append(o.node, int32(node)), append(o.before, nil)
	return int32(len(o.node) - 1)
}

// addGroups makes each group wait for the tasks and groups that are directly in it.
func (o *Order) addGroups(nodes []notation.Node, vertexOf []int32) {
	var open []int32
	for node, vertex := range vertexOf {
		if vertex == noVertex {
			continue
		}
		for len(open) > 0 && nodes[o.node[open[len(open)-1]]].End <= node {
			pop(&open)
		}
		if len(open) > 0 {
			group := open[len(open)-1]
			o.before[group] = append(o.before[group], vertex)
		}
		if !o.isTask(vertex) {
			open = append(open, vertex)
		}
	}
}

func (o *Order) addGates(nodes []notation.Node, vertexOf []int32, dependencies []dependency) {
	o.gates, o.gateOf = int32(len(o.node)), make([]int32, len(nodes))
	edges := make([]int32, 0, 2*len(dependencies)) // all gates' lists are cut from this
	for node := range nodes {
		gate := int32(noVertex)
		if parent := nodes[node].Parent; parent != notation.None {
			gate = o.gateOf[parent]
		}
		first := len(edges)
		for ; len(dependencies) > 0 && dependencies[0].from == node; dependencies = dependencies[1:] {
			edges = append(edges, vertexOf[dependencies[0].target])
		}
		if len(edges) > first {
			if gate != noVertex {
				edges = append(edges, gate)
			}
			gate = o.add(node)
			o.before[gate] = edges[first:len(edges):len(edges)]
		}
		o.gateOf[node] = gate
	}
	for vertex, task := range o.Tasks {
		if o.gateOf[task] != noVertex {
			o.before[vertex] = o.gateOf[task : task+1 : task+1]
		}
	}
}

func (o *Order) isTask(vertex int32) bool { return int(vertex) < len(o.Tasks) }

// rankVertices is Tarjan's search for strongly connected components, with a
// stack of its own since a chain may be as long as the plan.
func (o *Order) rankVertices() {
	type visit struct{ vertex, edge, low int32 }
	var (
		path         []visit
		unranked     []int32
		found        = make([]int32, len(o.before)) // when, from 1
		clock, ranks int32
	)
	o.rank = slices.Repeat([]int32{noVertex}, len(o.before))
	enter := func(vertex int32) {
		clock++
		found[vertex] = clock
		path, unranked = append(path, visit{vertex, 0, clock}), append(unranked, vertex)
	}
	for start := range o.before {
		if found[start] == 0 {
			enter(int32(start))
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if edges := o.before[top.vertex]; int(top.edge) < len(edges) {
				next := edges[top.edge]
				if top.edge++; found[next] == 0 {
					enter(next)
				} else if o.rank[next] == noVertex {
					top.low = min(top.low, found[next])
				}
				continue
			}
			done := pop(&path)
			if done.low < found[done.vertex] {
				path[len(path)-1].low = min(path[len(path)-1].low, done.low)
				continue
			}
			for o.rank[done.vertex] == noVertex {
				o.rank[pop(&unranked)] = ranks
			}
			ranks++
		}
	}
}

// findLowest also puts those of a gate's targets first that lead out of its circle.
func (o *Order) findLowest() {
	o.lowest = slices.Repeat([]int32{noVertex}, len(o.before))
	var find func(vertex int32) int32 // as deep as the plan is nested, at most twice over
	find = func(vertex int32) int32 {
		lowest := &o.lowest[vertex]
		switch {
		case *lowest != noVertex:
		case o.isTask(vertex):
			*lowest = vertex
		default:
			for _, earlier := range o.before[vertex] {
				if task := find(earlier); *lowest == noVertex || o.rank[task] < o.rank[*lowest] {
					*lowest = task
				}
			}
		}
		return *lowest
	}
	for vertex := range o.before {
		find(int32(vertex))
	}
	for gate := o.gates; int(gate) < len(o.before); gate++ {
		targets, _ := o.targets(gate)
		slices.SortStableFunc(targets, func(x, y int32) int {
			return int(max(o.rank[o.lowest[x]], o.rank[gate]-1) - max(o.rank[o.lowest[y]], o.rank[gate]-1))
		})
	}
}

// targets splits what a gate waits for into its own targets and the gate above it.
func (o *Order) targets(gate int32) (targets []int32, above int32) {
	targets = o.before[gate]
	if last := len(targets) - 1; targets[last] >= o.gates {
		return targets[:last], targets[last]
	}
	return targets, noVertex
}
