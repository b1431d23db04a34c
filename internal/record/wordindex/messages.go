package wordindex

import (
	"context"
	"hash/maphash"
	"slices"
	"time"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/message"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// alwaysRead is how many commits are read whatever the clock says.
const alwaysRead = 100

// readMessages adds the commits of HEAD that the index lacks, the newest first.
func (ix *Index) readMessages(ctx context.Context, deadline time.Time) error {
	const task, mostTips = "Indexing messages", 32
	defer ix.progress(task, -1)
	met := ix.knownCommits()
	var ids []string
	b := newBatch(inMessages, ix.state.messages)
	defer func() { ix.storeMessages(b, ids) }()
	read := 0
	for c, err := range ix.unindexed(ctx, met) {
		if err != nil {
			return err
		}
		if !met.add(c.ID) {
			continue
		}
		b.addMessage(c)
		if ids = append(ids, c.ID); b.isFull() {
			ix.storeMessages(b, ids)
			b, ids = newBatch(inMessages, ix.state.messages), nil
		}
		if read++; read%alwaysRead == 0 {
			if ix.progress(task, read); time.Now().After(deadline) {
				return nil
			}
		}
	}
	ix.state.tips = append([]string{ix.refs.Head}, ix.state.tips[:min(len(ix.state.tips), mostTips)]...)
	ix.unsaved = true
	return nil
}

// unindexed yields the commits that the index may lack. A first walk marks those
// that it has yielded in met.
func (ix *Index) unindexed(ctx context.Context, met *commitSet) func(func(history.Commit, error) bool) {
	if ix.state.messages == 0 {
		return ix.reader.WalkAll(ctx, ix.refs.Head, met.has)
	}
	behind := lists.Map(ix.state.tips, func(tip string) string { return "^" + tip })
	return ix.reader.Walk(ctx, nil, slices.Insert(behind, 0, ix.refs.Head)...)
}

// addMessage leaves out a subject that only says what was merged.
func (b *batch) addMessage(c history.Commit) {
	const longest = 32 << 10
	subject, body := c.Subject(), c.Body()
	body = body[:min(len(body), longest)]
	if c.IsMerge() {
		subject, body = message.Title(subject, body), message.WithoutLog(body)
	}
	b.Phrases(subject, b.addShort, b.addShort)
	b.Words(message.Written(body), b.addLong)
	b.endCommit()
}

func (ix *Index) storeMessages(b *batch, ids []string) {
	ix.db.SetAll(len(ids), func(yield func(key, value string) bool) {
		for i, id := range ids {
			if !yield(keyCommit+numberKey(b.first+i), id) {
				return
			}
		}
	})
	ix.store(b)
	ix.state.messages += b.count()
}

// A commitSet keeps a hash of each id, which takes a fraction of the memory.
type commitSet struct {
	seed   maphash.Seed
	hashes map[uint64]struct{}
}

func (ix *Index) knownCommits() *commitSet {
	set := &commitSet{maphash.MakeSeed(), make(map[uint64]struct{}, ix.state.messages)}
	for _, id := range ix.db.Sweep(keyCommit) {
		set.add(id)
	}
	return set
}

func (s *commitSet) has(id string) bool {
	_, found := s.hashes[maphash.String(s.seed, id)]
	return found
}

// add reports whether id is new.
func (s *commitSet) add(id string) bool {
	before := len(s.hashes)
	s.hashes[maphash.String(s.seed, id)] = struct{}{}
	return len(s.hashes) > before
}
