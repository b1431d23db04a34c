package index

import (
	"encoding/binary"
	"slices"
	"sync"
	"time"

	"github.com/gitwhy/git-why/decision"
)

// coder writes values or reads them back. One method describes each type for
// both directions, so that the two cannot disagree.
type coder struct {
	reading bool
	in      string
	out     []byte
}

var writers = sync.Pool{New: func() any { return new(coder) }}

func encode(describe func(*coder)) string {
	c := writers.Get().(*coder)
	defer writers.Put(c)
	c.out = c.out[:0]
	describe(c)
	return string(c.out)
}

func decode(value string, describe func(*coder)) { describe(&coder{reading: true, in: value}) }

func number[N ~int | ~int64 | ~uint8 | ~uint64](c *coder, n *N) {
	if !c.reading {
		c.out = binary.AppendUvarint(c.out, uint64(*n))
		return
	}
	if c.in != "" && c.in[0] < 0x80 {
		*n, c.in = N(c.in[0]), c.in[1:]
		return
	}
	value, size := binary.Uvarint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
	*n, c.in = N(value), c.in[max(size, 0):]
}

func (c *coder) text(s *string) {
	size := len(*s)
	if number(c, &size); c.reading {
		size = min(size, len(c.in))
		*s, c.in = c.in[:size], c.in[size:]
	} else {
		c.out = append(c.out, *s...)
	}
}

func (c *coder) texts(fields ...*string) {
	for _, s := range fields {
		c.text(s)
	}
}

func (c *coder) flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	number(c, &n)
	*b = n == 1
}

func (c *coder) time(t *time.Time) {
	seconds := t.Unix()
	if number(c, &seconds); c.reading {
		*t = time.Unix(seconds, 0).UTC()
	}
}

func slice[T any](c *coder, items *[]T, describe func(*T)) {
	n := len(*items)
	if number(c, &n); c.reading {
		n = min(n, len(c.in))
		*items = slices.Grow((*items)[:0], n)[:n] // in place, for [Index.Skim]
	}
	for i := range *items {
		describe(&(*items)[i])
	}
}

func (c *coder) record(r *decision.Record) {
	c.texts(&r.ID, &r.Text, &r.Because, &r.Retires, &r.Expires, &r.Agent, &r.Author, &r.Source, &r.Raw, &r.Abridged)
	c.time(&r.Date)
	number(c, &r.Revision)
	number(c, &r.Version)
	c.flag(&r.Guessed)
	c.flag(&r.Older)
	slice(c, &r.Rejected, func(x *decision.Rejection) { c.texts(&x.Option, &x.WhyNot) })
	slice(c, &r.Extra, func(f *decision.Field) { c.texts(&f.Key, &f.Value) })
	slice(c, &r.Constraints, c.text)
	slice(c, &r.Supersedes, c.text)
	slice(c, &r.Globs, c.text)
	slice(c, &r.Files, c.file)
	slice(c, &r.Witness, c.file)
}

func (c *coder) file(f *decision.File) {
	c.text(&f.Path)
	c.flag(&f.Removal)
	slice(c, &f.Prints, c.text)
	slice(c, &f.Spans, func(s *decision.Span) {
		number(c, &s.From)
		number(c, &s.To)
		c.text(&s.Hash)
	})
}

func (e *Entry) describe(c *coder) {
	c.texts((*string)(&e.status), &e.RetiredBecause)
	c.flag(&e.suspect)
	c.flag(&e.Cyclic)
	slice(c, &e.SupersededBy, c.text)
	slice(c, &e.all, func(k *Copy) {
		c.texts(&k.Commit, &k.Author, &k.Subject)
		c.time(&k.Authored)
		number(c, &k.order)
		number(c, &k.Marks)
		slice(c, &k.Changed, c.text)
		c.record(&k.Record)
	})
}

func (s *state) describe(c *coder) {
	c.texts(&s.shape, &s.head)
	slice(c, &s.tips, c.tip)
	slice(c, &s.sources, c.tip)
	number(c, &s.inForce)
	number(c, &s.digest)
	number(c, &s.oldest)
	number(c, &s.renamedSince)
}

func (c *coder) tip(t *tip) { c.texts(&t.ref, &t.id) }
