// Package bench measures the real program from outside: it presses keys through
// the X server, and watches pixels, files and /proc. Its benchmarks run on Linux,
// and take a fixed number of samples each, so run them with -benchtime 1x.
// The command in ./table runs them all and prints the results beside the targets.
package bench
