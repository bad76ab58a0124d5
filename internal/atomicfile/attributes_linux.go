package atomicfile

// hasSeparateAccessList is false, since here the list is an extended attribute.
func hasSeparateAccessList(string) bool { return false }
