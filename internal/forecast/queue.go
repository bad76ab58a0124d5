package forecast

// queue is a binary heap. container/heap would box every entry, and the trials
// spend most of their time here.
type queue []entry

// entry orders by key, and then by id.
type entry struct {
	key ticks
	id  int32
}

func (a entry) before(b entry) bool { return a.key < b.key || a.key == b.key && a.id < b.id }

func (q *queue) push(e entry) {
	*q = append(*q, e)
	heap, at := *q, len(*q)-1
	for ; at > 0 && e.before(heap[(at-1)/2]); at = (at - 1) / 2 {
		heap[at] = heap[(at-1)/2]
	}
	heap[at] = e
}

func (q *queue) pop() entry {
	first, last := (*q)[0], (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	heap, at := *q, 0
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(last) {
			break
		}
		heap[at], at = heap[child], child
	}
	if at < len(heap) {
		heap[at] = last
	}
	return first
}
