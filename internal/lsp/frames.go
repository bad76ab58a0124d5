package lsp

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"werkbaum/internal/plain"
)

// longestMessage has room for a plan at the limit, with its escapes.
const longestMessage = 3 * plain.MaxBytes

// readFrame reads the body of the next message. It skips all that is no header,
// so that it finds its footing again after a wrong length. An overlong body
// comes back empty, which makes it malformed.
func readFrame(in *bufio.Reader) ([]byte, error) {
	header, length := []byte("content-length:"), int64(-1)
	for {
		line, err := in.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
		line = bytes.ToLower(bytes.TrimSpace(line))
		if at := bytes.LastIndex(line, header); at >= 0 {
			if length, err = strconv.ParseInt(string(bytes.TrimSpace(line[at+len(header):])), 10, 64); err != nil {
				length = -1
			}
		}
		if len(line) == 0 && length >= 0 {
			break
		}
	}
	if length > longestMessage {
		_, err := io.CopyN(io.Discard, in, length)
		return nil, err
	}
	body := make([]byte, length)
	_, err := io.ReadFull(in, body)
	return body, err
}

func writeFrame(out io.Writer, body []byte) error {
	_, err := fmt.Fprintf(out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}
