package index

import (
	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/lines/locate"
)

func describeRecord(c *cache.Codec, r *decision.Record) {
	c.Text(&r.ID, &r.Text, &r.Because, &r.Retires, &r.Expires, &r.Agent, &r.Author, &r.Source, &r.Raw, &r.Abridged)
	c.Time(&r.Date)
	cache.Number(c, &r.Revision)
	cache.Number(c, &r.Version)
	cache.Number(c, &r.Placement.Revision)
	c.Flag(&r.Placement.Kept, &r.Placement.Elsewhere)
	c.Flag(&r.Guessed)
	c.Flag(&r.Older)
	cache.Slice(c, &r.Rejected, func(x *decision.Rejection) { c.Text(&x.Option, &x.WhyNot) })
	cache.Slice(c, &r.Extra, func(f *decision.Field) { c.Text(&f.Key, &f.Value) })
	c.Texts(&r.Constraints)
	c.Texts(&r.Links)
	c.Texts(&r.Supersedes)
	c.Texts(&r.Globs)
	cache.Slice(c, &r.Files, func(f *decision.File) { locate.DescribeFile(c, f) })
	cache.Slice(c, &r.Witness, func(f *decision.File) { locate.DescribeFile(c, f) })
}

func (e *Entry) describe(c *cache.Codec) {
	c.Text((*string)(&e.status), &e.RetiredBecause)
	c.Flag(&e.suspect)
	c.Flag(&e.Cyclic)
	c.Texts(&e.SupersededBy)
	cache.Slice(c, &e.all, func(k *Copy) { k.describe(c) })
}

func (k *Copy) describe(c *cache.Codec) {
	c.Text(&k.Commit, &k.Author, &k.Subject)
	c.Time(&k.Authored)
	cache.Number(c, &k.order)
	cache.Number(c, &k.source)
	cache.Number(c, &k.Marks)
	c.Texts(&k.Changed)
	c.Flag(&k.Guess)
	k.clues.describe(c)
	describeRecord(c, &k.Record)
}

func (r *reading) describe(c *cache.Codec) {
	c.Text(&r.commit, &r.warning)
	c.Flag(&r.noted)
	cache.Slice(c, &r.copies, func(k *Copy) { k.describe(c) })
}

func (s *state) describe(c *cache.Codec) {
	c.Text(&s.shape, &s.head)
	cache.Slice(c, &s.tips, func(t *tip) { c.Text(&t.ref, &t.id) })
	cache.Slice(c, &s.read, func(t *tip) { c.Text(&t.ref, &t.id) })
	cache.Number(c, &s.inForce)
	cache.Number(c, &s.digest)
	cache.Number(c, &s.branches)
	cache.Number(c, &s.searches)
}
