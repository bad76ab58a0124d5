// Package powercut tests what a power cut can leave behind, which no kill can
// show, since that leaves the system's cache intact.
//
// The real code runs under strace. From its writes, syncs and renames the test
// rebuilds states of the disk in which what was not yet synced is dropped,
// reordered or torn, and opens each with the real code again.
package powercut
