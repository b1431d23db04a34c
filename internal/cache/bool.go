package cache

import "slices"

// Bool keeps in a file the last answer to a costly question of yes or no. It
// holds for what was given and for any one of its keys.
type Bool struct{ File, Given string }

type answer struct {
	yes  bool
	keys []string
}

func (a *answer) describe(c *Codec) {
	c.Flag(&a.yes)
	c.Texts(&a.keys)
}

// Put replaces the answer, if it can.
func (b Bool) Put(yes bool, keys ...string) {
	_ = File(b.File).Put(b.Given, (&answer{yes, keys}).describe) // it can be worked out again
}

// Get returns the answer, if it was put with this key.
func (b Bool) Get(key string) (yes, known bool) {
	var a answer
	known = File(b.File).Get(b.Given, a.describe) && slices.Contains(a.keys, key)
	return known && a.yes, known
}
