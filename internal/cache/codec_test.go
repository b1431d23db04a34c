package cache

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

type sample struct {
	Name    string
	Words   []string
	Numbers []int
	Flag    bool
	When    time.Time
}

func (s *sample) describe(c *Codec) {
	c.Text(&s.Name)
	c.Texts(&s.Words)
	Slice(c, &s.Numbers, func(n *int) { Number(c, n) })
	c.Flag(&s.Flag)
	c.Time(&s.When)
}

func TestCodecReadsWhatItWrote(t *testing.T) {
	for _, want := range []sample{{}, {"a\x00\xff", []string{"", "b"}, []int{0, 127, 128, -1}, true, time.Unix(1e9, 0)}} {
		value := Encode(want.describe)
		var got sample
		for size := range len(value) + 1 { // a part of it must not panic
			got = sample{}
			Decode(value[:size], got.describe)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestReadingAMapAddsToIt(t *testing.T) {
	describe := func(m map[int]string) func(*Codec) {
		return func(c *Codec) {
			Map(c, m, func(key *int, value *string) {
				Number(c, key)
				c.Text(value)
			})
		}
	}
	got := map[int]string{1: "kept", 2: "replaced"}
	Decode(Encode(describe(map[int]string{2: "two", 3: ""})), describe(got))
	if diff := cmp.Diff(map[int]string{1: "kept", 2: "two", 3: ""}, got); diff != "" {
		t.Error(diff)
	}
}
