// Package expect has the few assertions that the tests share. Each ends the test if it fails.
package expect

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// NoError expects that a call has succeeded.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Error expects an error that is, or wraps, the wanted one.
func Error(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

// Must returns the result of a call, and panics with its error. It cannot take
// the test too, since Go passes two results on only as the sole argument.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Equal expects equal values.
func Equal[T any](t testing.TB, got, want T) {
	t.Helper()
	noDifference(t, cmp.Diff(want, got))
}

// Alike is Equal, except that an empty slice or map equals nil.
func Alike[T any](t testing.TB, got, want T) {
	t.Helper()
	noDifference(t, cmp.Diff(want, got, cmpopts.EquateEmpty()))
}

func noDifference(t testing.TB, difference string) {
	t.Helper()
	if difference != "" {
		t.Fatalf("(-want +got)\n%.2000s", difference)
	}
}
