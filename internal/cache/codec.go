package cache

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
	"time"
)

// Codec writes values or reads them back. One function describes each type for
// both directions, so that the two cannot disagree:
//
//	func (s *span) describe(c *cache.Codec) {
//		c.Text(&s.path)
//		cache.Number(c, &s.line)
//	}
//
// It holds no names and no types, so a change to a description needs a new
// version in the key. Reading past the end gives zero values.
type Codec struct {
	reading bool
	in      string
	out     []byte
}

var codecs = sync.Pool{New: func() any { return new(Codec) }}

// Encode returns the value that describe describes. It changes nothing.
func Encode(describe func(*Codec)) string {
	c := codecs.Get().(*Codec)
	defer codecs.Put(c)
	*c = Codec{out: c.out[:0]}
	describe(c)
	return string(c.out)
}

// Decode fills in what describe describes. Strings are parts of value.
func Decode(value string, describe func(*Codec)) {
	c := codecs.Get().(*Codec)
	defer codecs.Put(c)
	*c = Codec{reading: true, in: value, out: c.out}
	describe(c)
}

// DecodeCopy is [Decode] for what is kept long. A value from a [Store] is part of
// a block, and any string of it would keep all of that in memory.
func DecodeCopy(value string, describe func(*Codec)) { Decode(strings.Clone(value), describe) }

// Number describes an integer. Small ones that are not negative take least room.
func Number[N ~int | ~int32 | ~int64 | ~uint8 | ~uint32 | ~uint64](c *Codec, n *N) {
	if c.reading {
		*n = N(c.readNumber())
	} else {
		c.out = binary.AppendUvarint(c.out, uint64(*n))
	}
}

// Text describes strings, which may hold any bytes.
func (c *Codec) Text(fields ...*string) {
	for _, s := range fields {
		if c.reading {
			*s = c.readText()
		} else {
			c.out = appendText(c.out, *s)
		}
	}
}

// Texts describes lists of strings.
func (c *Codec) Texts(lists ...*[]string) {
	for _, list := range lists {
		Slice(c, list, func(s *string) { c.Text(s) })
	}
}

// Flag describes booleans.
func (c *Codec) Flag(flags ...*bool) {
	for _, b := range flags {
		switch {
		case c.reading:
			*b = c.readNumber() == 1
		case *b:
			c.out = append(c.out, 1)
		default:
			c.out = append(c.out, 0)
		}
	}
}

// Time describes a time to the second. It is read back in UTC.
func (c *Codec) Time(t *time.Time) {
	seconds := t.Unix()
	Number(c, &seconds)
	if c.reading {
		*t = time.Unix(seconds, 0).UTC()
	}
}

// Slice describes a list, each item of which must take some room. Reading
// reuses the memory of the list that is there.
func Slice[T any](c *Codec, items *[]T, describe func(*T)) {
	n := uint64(len(*items))
	Number(c, &n)
	if c.reading {
		n = min(n, uint64(len(c.in)))
		*items = slices.Grow((*items)[:0], int(n))[:n]
	}
	for i := range *items {
		describe(&(*items)[i])
	}
}

// Map describes a map, whose order may differ each time. Reading adds to it.
func Map[K comparable, V any](c *Codec, items map[K]V, describe func(*K, *V)) {
	n := uint64(len(items))
	Number(c, &n)
	if !c.reading {
		for key, value := range items {
			describe(&key, &value)
		}
		return
	}
	for range min(n, uint64(len(c.in))) {
		var key K
		var value V
		describe(&key, &value)
		items[key] = value
	}
}

func (c *Codec) readNumber() (n uint64) {
	for shift := 0; c.in != ""; shift += 7 {
		b := c.in[0]
		c.in = c.in[1:]
		n |= uint64(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return n
}

func (c *Codec) readText() string {
	size := c.readNumber()
	text := c.in[:min(size, uint64(len(c.in)))]
	c.in = c.in[len(text):]
	return text
}
