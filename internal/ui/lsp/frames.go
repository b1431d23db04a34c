package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// frames is a [jsonrpc2.ObjectStream] in the protocol's framing. Unlike the
// library's own, it answers a message that it cannot decode, and reads on.
type frames struct {
	in *textproto.Reader
	// ended hears why nothing more can be read.
	ended func(error)

	mu  sync.Mutex
	out io.Writer
}

func newFrames(in io.Reader, out io.Writer, ended func(error)) *frames {
	return &frames{in: textproto.NewReader(bufio.NewReader(in)), out: out, ended: ended}
}

func (f *frames) ReadObject(v any) error {
	for {
		body, err := f.read()
		if err != nil {
			f.ended(err)
			return err
		}
		if err = json.Unmarshal(body, v); err == nil {
			return nil
		}
		f.refuse(err)
	}
}

func (f *frames) read() ([]byte, error) {
	header, err := f.in.ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	size, err := strconv.ParseUint(header.Get("Content-Length"), 10, 31)
	if err != nil {
		return nil, errors.New("its header has no valid Content-Length")
	}
	body, err := io.ReadAll(io.LimitReader(f.in.R, int64(size)))
	if err == nil && len(body) < int(size) {
		err = io.ErrUnexpectedEOF
	}
	return body, err
}

func (f *frames) refuse(reason error) {
	failure := jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: plain(reason.Error())}
	if _, ok := errors.AsType[*json.SyntaxError](reason); ok {
		failure.Code = jsonrpc2.CodeParseError
	}
	_ = f.WriteObject(map[string]any{"jsonrpc": "2.0", "id": nil, "error": failure}) // it fails only when the client has gone
}

func (f *frames) WriteObject(v any) error {
	body, err := json.Marshal(v)
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	_, err = fmt.Fprintf(f.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}

// Close leaves the reader and the writer to those who own them.
func (*frames) Close() error { return nil }
