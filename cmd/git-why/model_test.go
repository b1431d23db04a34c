//go:build unix

package main

import (
	"flag"
	"strconv"
	"testing"
)

var (
	sequences = flag.Int("sequences", 6, "how many sequences TestModel plays")
	moves     = flag.Int("moves", 10, "how many moves a sequence has")
	firstSeed = flag.Int("seed", 1, "the seed of the first sequence")
	keepIn    = flag.String("keep", "", "a folder in which to keep the repositories of a sequence that fails")
)

// TestModel plays random histories over three clones, with the real program
// and its hooks. A failure is played again with -seed N -sequences 1.
func TestModel(t *testing.T) {
	start := pristine(t)
	for seed := *firstSeed; seed < *firstSeed+*sequences; seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			w := enter(t, start, seed)
			c := pick(w, w.clones...)
			for range *moves {
				c = c.next()
				c.move()
			}
			w.checkAll()
			if w.oneIn(5) {
				w.checkObjects()
			}
		})
	}
}

// next lets time pass, sets a clock wrong or right, and returns the clone whose turn it is.
func (c *clone) next() *clone {
	const hour = 3600
	c.clock += pick[int64](c.world, 0, 0, 1, 90, 3*hour)
	if c.oneIn(4) {
		c = pick(c.world, c.clones...)
	}
	if c.oneIn(4) {
		pick(c.world, c, c, c.forge).skew = pick[int64](c.world, -9*hour, -2*hour, 0, 2*hour, 9*hour)
	}
	c.visited = true
	return c
}

func (c *clone) move() {
	const mostNeeded = 8
	if len(c.unused) < mostNeeded {
		return
	}
	pick(c.world,
		c.record, c.commit, c.commitPart, c.revise, c.revise, c.scaffold,
		c.amend, c.squash, c.autosquash, c.softReset, c.rebaseExec,
		c.topic, c.mergeSquash, c.stash, c.unstash, c.stashAcross, c.abandonWorkTree,
		c.cherryPick, c.push, c.land, c.land, c.pull, c.collide, c.sync,
	)()
	if c.oneIn(8) {
		c.checkLog()
	}
}
