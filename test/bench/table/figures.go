package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// figures has one value, or one for each size. NaN stands for one that was not measured.
type figures []float64

func (r results) get(keys ...string) (values figures) {
	for _, key := range keys {
		value, ok := r[key]
		if !ok {
			value = math.NaN()
		}
		values = append(values, value)
	}
	return values
}

// bySize looks up a key with each of the three sizes in place of its %d.
func (r results) bySize(key string) figures {
	return r.get(fmt.Sprintf(key, 220), fmt.Sprintf(key, 2200), fmt.Sprintf(key, 22000))
}

// slowest returns, for each prefix, the longest time of the benchmarks whose names start with it.
func (r results) slowest(prefixes ...string) figures { return r.largest("ms", prefixes...) }

// largest is slowest for any unit.
func (r results) largest(unit string, prefixes ...string) (values figures) {
	for _, prefix := range prefixes {
		worst := math.NaN()
		for key, value := range r {
			if strings.HasPrefix(key, prefix) && strings.HasSuffix(key, " "+unit) && (math.IsNaN(worst) || value > worst) {
				worst = value
			}
		}
		values = append(values, worst)
	}
	return values
}

// with combines two figures value by value. A single other value serves for all.
func (f figures) with(other figures, combine func(a, b float64) float64) (values figures) {
	for i, value := range f {
		values = append(values, combine(value, other[i%len(other)]))
	}
	return values
}

func (f figures) minus(other figures) figures {
	return f.with(other, func(a, b float64) float64 { return a - b })
}

func (f figures) over(other figures) figures {
	return f.with(other, func(a, b float64) float64 { return a / b })
}

func (f figures) String() string {
	words := make([]string, len(f))
	for i, value := range f {
		switch {
		case math.IsNaN(value):
			words[i] = "–"
		case math.Abs(value) >= 100 || value == math.Trunc(value):
			words[i] = strconv.FormatFloat(value, 'f', 0, 64)
		default:
			words[i] = strconv.FormatFloat(value, 'f', 1, 64)
		}
	}
	return strings.Join(words, " / ")
}

// judge takes the distances to a target, of which those above zero miss it.
func judge(excess figures) string {
	words := make([]string, len(excess))
	for i, value := range excess {
		switch {
		case math.IsNaN(value):
			words[i] = "not measured"
		case value > 0:
			words[i] = "**missed**"
		default:
			words[i] = "met"
		}
	}
	if len(slices.Compact(slices.Clone(words))) == 1 {
		return words[0]
	}
	return strings.Join(words, " / ")
}
