//go:build unix && !linux && !darwin

package atomicfile

import "os"

// copyAttributes cannot tell what the file has, which is therefore written in place.
func copyAttributes(*os.File, string) bool { return false }
