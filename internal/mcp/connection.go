package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"werkbaum/internal/plain"
)

// longestMessage has room for two plans at the limit, with their escapes.
const longestMessage = 5 * plain.MaxBytes

// connection carries a message per line, like the SDK's own. That one ends on a
// malformed message, and at the end of the input drops the answers that are
// still being worked out, so that a write could be cut short.
type connection struct {
	messages chan jsonrpc.Message
	readErr  error // set before messages is closed
	closed   chan struct{}
	close    func()

	mutex    sync.Mutex
	out      io.Writer
	open     map[jsonrpc.ID]bool // the calls that have no answer yet
	answered chan struct{}
}

func newConnection(in io.Reader, out io.Writer) *connection {
	c := &connection{
		messages: make(chan jsonrpc.Message), closed: make(chan struct{}),
		out: out, open: map[jsonrpc.ID]bool{}, answered: make(chan struct{}, 1),
	}
	c.close = sync.OnceFunc(func() { close(c.closed) })
	go func() {
		c.readErr = c.readAll(bufio.NewReader(in))
		close(c.messages)
	}()
	return c
}

func (c *connection) Connect(context.Context) (sdk.Connection, error) { return c, nil }
func (c *connection) SessionID() string                               { return "" }

func (c *connection) Close() error {
	c.close()
	return nil
}

func (c *connection) readAll(in *bufio.Reader) error {
	for {
		line, err := readLine(in)
		if message, ok := c.decode(line); ok {
			select {
			case c.messages <- message:
			case <-c.closed:
				return io.EOF
			}
		}
		if err != nil {
			c.awaitAnswers()
			return err
		}
	}
}

// readLine cuts an overlong line short, which makes it malformed.
func readLine(in *bufio.Reader) (line []byte, err error) {
	for {
		part, err := in.ReadSlice('\n')
		if len(line) < longestMessage {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return bytes.TrimSpace(line), err
		}
	}
}

// decode answers a malformed message itself.
func (c *connection) decode(line []byte) (jsonrpc.Message, bool) {
	if len(line) == 0 {
		return nil, false
	}
	message, err := jsonrpc.DecodeMessage(line)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err != nil {
		code := jsonrpc.CodeInvalidRequest
		if !json.Valid(line) {
			code = jsonrpc.CodeParseError
		}
		// If the client has gone, the next read or write says so.
		_, _ = fmt.Fprintf(c.out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":"a line must be one JSON-RPC 2.0 message"}}`+"\n", code)
		return nil, false
	}
	// A subscription stays open for as long as the client listens, so it is not waited for.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		c.open[request.ID] = true
	}
	return message, true
}

func (c *connection) awaitAnswers() {
	for {
		c.mutex.Lock()
		waiting := len(c.open)
		c.mutex.Unlock()
		if waiting == 0 {
			return
		}
		select {
		case <-c.answered:
		case <-c.closed:
			return
		}
	}
}

func (c *connection) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message, ok := <-c.messages:
		if !ok {
			return nil, c.readErr
		}
		return message, nil
	case <-c.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *connection) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	_, err = c.out.Write(append(line, '\n'))
	if response, ok := message.(*jsonrpc.Response); ok {
		delete(c.open, response.ID)
		select {
		case c.answered <- struct{}{}:
		default:
		}
	}
	return err
}
