package tui

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

// counted is a record of n decisions, whose listing ends with err.
type counted struct {
	record
	n   int
	err error
}

func (c counted) Log(_ context.Context, filter why.Filter) iter.Seq2[decision.Decision, error] {
	return func(yield func(decision.Decision, error) bool) {
		for i := range c.n {
			d := decision.Decision{ID: fmt.Sprint("id", i), Text: fmt.Sprint("Choice ", i), Status: decision.Active, Stale: !filter.SkipStale && i%100 == 1}
			if !yield(d, nil) {
				return
			}
		}
		if c.err != nil {
			yield(decision.Decision{}, c.err)
		}
	}
}

func (counted) Search(context.Context, why.SearchRequest) (why.SearchResult, error) {
	return why.SearchResult{}, nil
}

func TestLongListIsShownAsItComes(t *testing.T) {
	u := &user{model: newModel(t.Context(), counted{n: 10000}, nil, "."), t: t}
	u.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	_, rest := u.Update(u.Init()())
	u.sees("loading…", "Choice 0")
	u.finish(rest)
	u.types("G").sees("10000 of 10000", "Choice 9999", "!loading")
	u.types("kr").sees("9999 of 10000")
	u.types("/9998\r").sees("1 of 1").types("\x1bss").sees("of 100 ")
}

func TestFailedListingKeepsWhatCame(t *testing.T) {
	use(t, newModel(t.Context(), counted{n: 3, err: errors.New("bad object")}, nil, ".")).sees("1 of 3", "bad object", "!loading")
}
