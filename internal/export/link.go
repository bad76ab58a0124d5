package export

import (
	"fmt"
	"net/url"
)

// WebLink returns an address in the ASCII form that a link holds. It is empty
// for all but http and https, so that a click never runs a script or opens a file.
func WebLink(address string) string {
	var ascii []byte
	for _, c := range []byte(address) {
		if c <= ' ' || c > '~' || c == '\\' {
			ascii = fmt.Appendf(ascii, "%%%02X", c)
		} else {
			ascii = append(ascii, c)
		}
	}
	if u, err := url.Parse(string(ascii)); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return string(ascii)
}
