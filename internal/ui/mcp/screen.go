package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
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
	// A list is a batch, which the SDK takes apart.
	if _, err := jsonrpc.DecodeMessage(line); err != nil && line[0] != '[' {
		return s.refuse(jsonrpc.CodeInvalidRequest, "not a message of JSON-RPC 2.0")
	}
	s.passed.Write(line)
	return s.passed.WriteByte('\n')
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
