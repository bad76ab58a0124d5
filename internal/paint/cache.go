package paint

// cacheBytes is roughly the most that one cache holds.
const cacheBytes = 8 << 20

// cache is a map that starts afresh when it is full. One frame refills it with
// what is in use.
type cache[K comparable, V any] struct {
	entries map[K]V
	bytes   int
}

func (c *cache[K, V]) put(key K, value V, bytes int) {
	const entryBytes = 128
	if c.entries == nil || c.bytes > cacheBytes {
		c.entries, c.bytes = map[K]V{}, 0
	}
	c.entries[key] = value
	c.bytes += entryBytes + bytes
}
