package atomicfile

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// hasSeparateAccessList reports an ACL, which macOS keeps apart from the extended attributes.
func hasSeparateAccessList(path string) bool {
	name, err := unix.BytePtrFromString(path)
	if err != nil {
		return false
	}
	request := unix.Attrlist{Bitmapcount: unix.ATTR_BIT_MAP_COUNT, Commonattr: unix.ATTR_CMN_EXTENDED_SECURITY}
	var answer struct {
		total, offset, length uint32
		_                     [4096]byte
	}
	//nolint:staticcheck // package unix has no wrapper for this call
	_, _, errno := unix.Syscall6(unix.SYS_GETATTRLIST, uintptr(unsafe.Pointer(name)), uintptr(unsafe.Pointer(&request)),
		uintptr(unsafe.Pointer(&answer)), unsafe.Sizeof(answer), 0, 0)
	return errno == 0 && answer.length > 0
}
