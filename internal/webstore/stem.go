package webstore

// FileStem makes a document's name safe as the name of a file, less its ending.
func FileStem(name string) string { return safeStem(name) }
