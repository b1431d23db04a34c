package notes

import (
	"bytes"
	"compress/zlib"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"

	"github.com/gitwhy/git-why/gitx"
)

// An objectType has the number that a pack gives it.
type objectType struct {
	name   string
	number byte
}

// A pack collects new objects, so that one git process stores them all.
// fast-import would start a second one, which every commit would wait for.
// Git still decides where and how they are kept.
type pack struct {
	hash    hash.Hash
	zlib    *zlib.Writer
	count   uint32
	objects bytes.Buffer
	has     map[string]bool
}

// newPack returns a pack whose ids are as long as like.
func newPack(like string) *pack {
	p := &pack{hash: sha1.New(), has: map[string]bool{}}
	if len(like) == 2*sha256.Size {
		p.hash = sha256.New()
	}
	p.zlib, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is valid
	return p
}

func (p *pack) addCommit(data []byte) string { return p.add(objectType{"commit", 1}, data) }
func (p *pack) addTree(data []byte) string   { return p.add(objectType{"tree", 2}, data) }
func (p *pack) addBlob(data []byte) string   { return p.add(objectType{"blob", 3}, data) }

// add returns the id of the object. Its writes go to memory, and cannot fail.
func (p *pack) add(kind objectType, data []byte) string {
	p.hash.Reset()
	_, _ = fmt.Fprintf(p.hash, "%s %d\x00%s", kind.name, len(data), data)
	id := hex.EncodeToString(p.hash.Sum(nil))
	if p.has[id] {
		return id
	}
	p.has[id] = true
	p.count++
	// The first byte has the type and four bits of the size. The other bits follow.
	header := []byte{kind.number<<4 | byte(len(data)&0xf)}
	if rest := uint64(len(data)) >> 4; rest > 0 {
		header[0] |= 0x80
		header = binary.AppendUvarint(header, rest)
	}
	p.objects.Write(header)
	p.zlib.Reset(&p.objects)
	_, _ = p.zlib.Write(data)
	_ = p.zlib.Close()
	return id
}

// store gives the objects to git. As in a fetch, a few become loose and many stay a pack.
func (p *pack) store(ctx context.Context, git *gitx.Repo) error {
	const version, mostLoose = 2, 100
	data := binary.BigEndian.AppendUint32([]byte("PACK"), version)
	data = binary.BigEndian.AppendUint32(data, p.count)
	data = append(data, p.objects.Bytes()...)
	p.hash.Reset()
	_, _ = p.hash.Write(data)
	args := []string{"unpack-objects", "-q"}
	if p.count > mostLoose {
		args = []string{"index-pack", "--stdin"}
	}
	_, err := git.Do(ctx, gitx.Command{Args: args, Stdin: bytes.NewReader(p.hash.Sum(data))})
	return err
}
