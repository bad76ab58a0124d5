package ui

import (
	"slices"
	"testing"
	"time"
)

func TestTheRelayRunsEachResultOnceAndInOrder(t *testing.T) {
	var posted []func()
	var ran []int
	r := newRelay(func(run func()) { posted = append(posted, run) })
	for i := range 3 {
		r.deliver(func() { ran = append(ran, i) })
	}
	r.runUntil(func() bool { return len(ran) == 2 }, nil)
	if !slices.Equal(ran, []int{0, 1}) {
		t.Errorf("while waiting: %v", ran)
	}
	for _, run := range posted {
		run()
	}
	r.runUntil(func() bool { return false }, time.After(0))
	if !slices.Equal(ran, []int{0, 1, 2}) {
		t.Errorf("in the end: %v", ran)
	}
}
