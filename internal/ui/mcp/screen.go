package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// screened returns a transport that answers a line which is no message with an
// error, and reads on. The protocol's SDK would end the session there.
func screened(in io.ReadCloser, out io.WriteCloser) mcp.Transport {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, mcp.DefaultMaxLineLength)
	shared := &sharedWriter{WriteCloser: out}
	return &mcp.IOTransport{Reader: &screen{Closer: in, lines: lines, out: shared}, Writer: shared}
}

type screen struct {
	io.Closer
	lines  *bufio.Scanner
	out    io.Writer
	passed bytes.Buffer

	begun, takesBatches bool
}

func (s *screen) Read(p []byte) (int, error) {
	for s.passed.Len() == 0 && s.lines.Scan() {
		if err := s.take(bytes.TrimSpace(s.lines.Bytes())); err != nil {
			return 0, err
		}
	}
	if err := s.lines.Err(); err != nil {
		return 0, fmt.Errorf("reading a message: %w", err)
	}
	return s.passed.Read(p)
}

func (s *screen) take(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	if !json.Valid(line) {
		return s.refuse(jsonrpc.CodeParseError, "not JSON: send one message a line")
	}
	lines, err := s.check(line)
	if err != nil {
		return s.refuse(jsonrpc.CodeInvalidRequest, err.Error())
	}
	for _, line := range lines {
		s.passed.Write(line)
		s.passed.WriteByte('\n')
	}
	return nil
}

var errNoMessage = errors.New("not a message of JSON-RPC 2.0")

// check returns the lines to pass on.
func (s *screen) check(line []byte) ([]json.RawMessage, error) {
	if line[0] == '[' && s.takesBatches {
		return splitBatch(line)
	}
	if line[0] == '[' {
		return nil, errors.New("this session takes no batches: send one message a line")
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		return nil, errNoMessage
	}
	if request, ok := message.(*jsonrpc.Request); ok && request.Method == "initialize" && !s.begun {
		s.begun, s.takesBatches = true, allowsBatches(request)
	}
	return []json.RawMessage{line}, nil
}

func (s *screen) refuse(code int, message string) error {
	_, err := fmt.Fprintf(s.out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, message)
	return err
}

// sharedWriter keeps the messages of two writers apart.
type sharedWriter struct {
	io.WriteCloser
	turn sync.Mutex
}

func (w *sharedWriter) Write(p []byte) (int, error) {
	w.turn.Lock()
	defer w.turn.Unlock()
	return w.WriteCloser.Write(p)
}
