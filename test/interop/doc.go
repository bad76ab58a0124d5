// Package interop tries the program against other people's: editors, agents'
// clients, converters and trackers. Its tests have the build tag interop, and
// `make interop` installs what they need and runs them.
package interop
