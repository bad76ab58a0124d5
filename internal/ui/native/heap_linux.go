//go:build cgo

package native

// Fyne frees a pane's texture and makes another for each frame. Where OpenGL runs
// in software, glibc would hand those megabytes to the kernel and fault them in again.

/*
#include <malloc.h>

static void keepFreedMemory(void) {
#ifdef __GLIBC__
	mallopt(M_MMAP_THRESHOLD, 32 << 20);
	mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}
*/
import "C"

func init() { C.keepFreedMemory() }
