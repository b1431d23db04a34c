package gitx

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Object is a git object. Data is nil if it was larger than the reader asked for.
type Object struct {
	ID, Type string
	Size     int64
	Data     []byte
}

// Objects reads any number of objects through one process, which starts on
// first use. It is safe for concurrent use.
type Objects struct {
	launch func() error
	wait   func() error

	mu      sync.Mutex
	process *process
	in      io.WriteCloser
	out     *bufio.Reader
}

// Objects returns a reader that lives until it is closed or ctx ends.
func (r *Repo) Objects(ctx context.Context) *Objects {
	o := &Objects{}
	o.launch = func() (err error) {
		p := r.prepare(ctx, Command{Args: []string{"cat-file", "--batch-command", "--buffer", "-z"}})
		if o.in, err = p.StdinPipe(); err != nil {
			return err
		}
		if o.out, err = p.start(ctx); err != nil {
			return err
		}
		o.process = p
		o.wait = func() error { return p.finish(ctx, p.Wait()) }
		return nil
	}
	return o
}

// Read returns the object that name resolves to, such as an id or
// "HEAD:path", with its data unless that exceeds limit bytes. If there is no
// such object, the error is [fs.ErrNotExist].
func (o *Objects) Read(name string, limit int64) (Object, error) {
	objects, err := o.ReadAll([]string{name}, limit)
	if err != nil {
		return Object{}, err
	}
	if objects[0].ID == "" {
		return Object{}, fmt.Errorf("object %q: %w", name, fs.ErrNotExist)
	}
	return objects[0], nil
}

// ReadAll is [Objects.Read] for many names in one round trip. A missing object
// is left zero.
func (o *Objects) ReadAll(names []string, limit int64) ([]Object, error) {
	if len(names) == 0 {
		return nil, nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.wait == nil {
		if err := o.launch(); err != nil {
			return nil, err
		}
	}
	asked := time.Now()
	objects, err := o.ask(names, limit)
	o.process.requests++
	o.process.answering += time.Since(asked)
	if err != nil {
		return nil, fmt.Errorf("read %q: %w", names[0], cmp.Or(o.stop(), err))
	}
	return objects, nil
}

// ask relies on git's holding its answers back until "flush".
func (o *Objects) ask(names []string, limit int64) ([]Object, error) {
	verb := "contents "
	if limit == 0 {
		verb = "info "
	}
	_, err := io.WriteString(o.in, verb+strings.Join(names, "\x00"+verb)+"\x00flush\x00")
	objects := make([]Object, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		if objects[i], err = o.header(names[i]); err == nil && objects[i].ID != "" && limit > 0 {
			objects[i].Data, err = o.contents(objects[i].Size, limit)
		}
	}
	return objects, err
}

func (o *Objects) contents(size, limit int64) ([]byte, error) {
	if size > limit {
		_, err := io.CopyN(io.Discard, o.out, size+1)
		return nil, err
	}
	data := make([]byte, size+1)
	_, err := io.ReadFull(o.out, data)
	return data[:size], err
}

func (o *Objects) header(name string) (Object, error) {
	line, err := o.out.ReadString('\n')
	if err != nil {
		return Object{}, err
	}
	// Git echoes a name that it cannot find, line breaks and all.
	for strings.HasPrefix(name, line) && err == nil {
		name = name[len(line):]
		line, err = o.out.ReadString('\n')
	}
	if words := strings.Fields(line); len(words) == 3 {
		if size, err := strconv.ParseInt(words[2], 10, 64); err == nil {
			return Object{ID: words[0], Type: words[1], Size: size}, nil
		}
	}
	return Object{}, err
}

// Close stops the process.
func (o *Objects) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	_ = o.stop() // every read has been answered already
}

func (o *Objects) stop() error {
	if o.wait == nil {
		return nil
	}
	wait := o.wait
	o.wait = nil
	_ = o.in.Close() // its end is reported by wait
	_, _ = io.Copy(io.Discard, o.out)
	return wait()
}
