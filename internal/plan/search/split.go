package search

// cluster is a set of open choices that nothing outside it can affect.
type cluster struct {
	choices []int32 // whose owners are needed
	items   []int32 // undecided, and within reach of those choices
	key     key
	bound   int32 // deciding it adds at least this much
}

// key identifies a cluster by its items and the state of its margins. It is a
// sum of 128-bit hashes, so the order in which they are met does not matter.
type key [2]uint64

func (k *key) add(other key) { k[0], k[1] = k[0]+other[0], k[1]+other[1] }

func hash(x uint64) key { return key{splitMix(2*x + 1), splitMix(2*x + 2)} }

func splitMix(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// splitNote is what the latest split noted on an item or a margin.
type splitNote struct {
	serial int32 // the rest is valid if this is the number of the latest split
	region int32
	users  int32 // how many ways lead to an item
}

// region is what one open choice reaches that no earlier one did.
type region struct {
	choice     int32
	start, end int // in splitter.reached
	key        key
	joined     int32 // an earlier region of the same cluster, or itself
	cluster    int
	choices    int // in the cluster that it leads
	items      int
}

// splitter finds the clusters on a board.
type splitter struct {
	board
	serial  int32
	regions []region
	reached []int32
	// arena holds the lists of all clusters in use. Whoever splits cuts it back afterwards.
	arena []int32
}

// split groups the choices that are still open into clusters.
func (s *splitter) split(choices []int32) []cluster {
	s.serial++
	s.regions, s.reached = s.regions[:0], s.reached[:0]
	for _, c := range choices {
		if s.choices[c].picked == none {
			s.explore(c)
		}
	}
	clusters := s.reserveClusters()
	for i := range s.regions {
		r := &s.regions[i]
		c := &clusters[s.regions[s.leader(int32(i))].cluster]
		c.choices = append(c.choices, r.choice)
		c.items = append(c.items, s.reached[r.start:r.end]...)
		c.key.add(r.key)
	}
	return clusters
}

func (s *splitter) explore(c int32) {
	here, start := int32(len(s.regions)), len(s.reached)
	s.regions = append(s.regions, region{choice: c, start: start, joined: here})
	s.reach(here, s.choices[c].Options)
	for next := start; next < len(s.reached); next++ {
		it := &s.items[s.reached[next]]
		s.reach(here, it.Implies)
		for _, inner := range it.choices {
			s.reach(here, s.choices[inner].Options)
		}
		for _, m := range it.margins {
			s.touchMargin(here, m)
		}
		if it.partOf != none {
			s.touchMargin(here, it.partOf)
		}
	}
	s.regions[here].end = len(s.reached)
}

func (s *splitter) reach(here int32, items []int32) {
	s.steps += len(items)
	for _, index := range items {
		switch it := &s.items[index]; {
		case it.state != undecided:
		case it.serial == s.serial:
			it.users++
			s.join(here, it.region)
		default:
			it.splitNote = splitNote{s.serial, here, 1}
			s.reached = append(s.reached, index)
			s.regions[here].key.add(hash(uint64(index)))
		}
	}
}

// touchMargin ties together all that can still change a margin.
func (s *splitter) touchMargin(here, index int32) {
	s.steps++
	switch m := &s.margins[index]; {
	case m.rest <= 0:
	case m.serial == s.serial:
		s.join(here, m.region)
	default:
		m.splitNote = splitNote{serial: s.serial, region: here}
		s.regions[here].key.add(hash(uint64(m.rest)<<34 | uint64(s.items[m.owner].state)<<32 | uint64(index)))
	}
}

func (s *splitter) join(x, y int32) {
	x, y = s.leader(x), s.leader(y)
	s.regions[max(x, y)].joined = min(x, y)
}

// leader is the first region of a cluster.
func (s *splitter) leader(r int32) int32 {
	for s.regions[r].joined != r {
		s.regions[r].joined = s.regions[s.regions[r].joined].joined
		r = s.regions[r].joined
	}
	return r
}

// reserveClusters makes an empty cluster with room enough for each leader.
func (s *splitter) reserveClusters() []cluster {
	count := 0
	for i := range s.regions {
		leader := &s.regions[s.leader(int32(i))]
		if leader.choices == 0 {
			leader.cluster, count = count, count+1
		}
		leader.choices++
		leader.items += s.regions[i].end - s.regions[i].start
	}
	clusters := make([]cluster, count)
	for i := range s.regions {
		if r := &s.regions[i]; r.choices > 0 {
			clusters[r.cluster] = cluster{choices: s.reserve(r.choices), items: s.reserve(r.items)}
		}
	}
	return clusters
}

// reserve returns an empty list with that capacity.
func (s *splitter) reserve(capacity int) []int32 {
	start, end := len(s.arena), len(s.arena)+capacity
	if end > cap(s.arena) {
		s.arena = make([]int32, 2*end) // the lists in use keep the old one
	}
	s.arena = s.arena[:end]
	return s.arena[start:start:end]
}
