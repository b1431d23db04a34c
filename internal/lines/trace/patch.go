package trace

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/source"
)

// Bounds on what is read of one commit in search of a line.
const (
	mostFilesRead = 2000
	mostBytesRead = 48 << 20
	mostTreesRead = 20_000
)

// inWorkTree stands in for the id of a file that is not committed.
const inWorkTree = "work tree"

// A delta is a changed file. Old and current are its ids, "" where it is absent.
type delta struct{ path, old, current string }

// A patch is the files that differ between parent and a commit or the work tree.
type patch struct {
	tracer *Tracer
	parent string
	deltas []delta
	// own is the traced file as parent has it, or nil if it is new.
	own *ancestor

	files, trees int
	bytes        int64
	// incomplete is set once something was left unread.
	incomplete bool
}

func (t *Tracer) patchOf(parent string, c commit) (*patch, error) {
	p := &patch{tracer: t, parent: parent}
	before, err := t.readCommit(parent)
	if err != nil {
		return nil, err
	}
	return p, p.diffTrees("", before.tree, c.tree)
}

func (p *patch) find(path string) delta {
	if i := slices.IndexFunc(p.deltas, func(d delta) bool { return d.path == path }); i >= 0 {
		return p.deltas[i]
	}
	return delta{}
}

// read returns a version of path. It has no lines if id is "", or if the patch
// has used up its bounds.
func (p *patch) read(path, id string) (*file, error) {
	if id == "" {
		return &file{path: path}, nil
	}
	var f *file
	var err error
	if p.files++; p.files <= mostFilesRead && p.bytes <= mostBytesRead {
		if id == inWorkTree {
			f = newFile(path, id, readRegular(filepath.Join(p.tracer.repo.Root, path)))
		} else {
			f, err = p.tracer.readBlob(id, path)
		}
	}
	if f == nil || f.id == "" {
		p.incomplete = true
		return &file{path: path, opaque: true}, err
	}
	p.bytes += f.size
	return f, nil
}

// readRegular returns the content of a regular file of bearable size, or nil.
func readRegular(name string) []byte {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > source.MaxSize {
		return nil
	}
	data, _ := os.ReadFile(name) // nil if it cannot be read
	return data
}

// diffTrees lists the regular files that differ between two trees. Reading the
// trees ourselves saves a process for every commit.
func (p *patch) diffTrees(folder, oldID, currentID string) error {
	if p.trees++; p.trees > mostTreesRead {
		p.incomplete = true
		return nil
	}
	old, err := p.tracer.readTree(oldID)
	if err != nil {
		return err
	}
	current, err := p.tracer.readTree(currentID)
	for err == nil && len(old)+len(current) > 0 {
		var a, b entry
		if len(current) == 0 || len(old) > 0 && old[0].name <= current[0].name {
			a, old = old[0], old[1:]
		}
		if len(current) > 0 && (a.name == "" || a.name == current[0].name) {
			b, current = current[0], current[1:]
		}
		if bytes.Equal(a.id, b.id) {
			continue
		}
		d := delta{folder + max(a.name, b.name), hex.EncodeToString(a.id), hex.EncodeToString(b.id)}
		if strings.HasSuffix(d.path, "/") {
			err = p.diffTrees(d.path, d.old, d.current)
		} else {
			p.deltas = append(p.deltas, d)
		}
	}
	return err
}

// An entry is a regular file, or a folder, whose name then ends in a slash as
// it does in git's order.
type entry struct {
	name string
	id   []byte
}

func (t *Tracer) readTree(id string) ([]entry, error) {
	if id == "" {
		return nil, nil
	}
	object, err := t.objects.Read(id, mostBytesRead)
	if err != nil {
		return nil, err
	}
	var entries []entry
	text, size := string(object.Data), len(id)/2
	for at := 0; at < len(text); {
		head, rest, _ := strings.Cut(text[at:], "\x00")
		mode, name, _ := strings.Cut(head, " ")
		if len(rest) < size || name == "" {
			return nil, fmt.Errorf("tree %s is damaged; run \"git fsck\"", id)
		}
		at += len(head) + 1 + size
		if strings.TrimLeft(mode, "0") == "40000" {
			entries = append(entries, entry{name + "/", object.Data[at-size : at]})
		} else if strings.HasPrefix(mode, "100") {
			entries = append(entries, entry{name, object.Data[at-size : at]})
		}
	}
	return entries, nil
}
