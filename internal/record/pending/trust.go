package pending

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/symbol"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// An arrival is what a commit has of the lines of a claim.
type arrival struct {
	Claim
	source transfer.Source
	landed transfer.Result
	// aside tells the lines that still stand in the work tree or the stash.
	aside func(transfer.Line) bool
}

// lines transfers a claim whose file the commit calls path, and returns the rest of it.
func (m *matcher) lines(ctx context.Context, c Claim, path string) (Claim, error) {
	a, err := m.arrive(c)
	if err != nil {
		return c, err
	}
	here := a
	here.landed = a.landed.Where(func(l transfer.Landing) bool { return l.To.File.Path == path })
	goes, err := m.takes(ctx, here)
	if err == nil && !goes && !c.Older && a.landed.Has(transfer.Landing.IsAdded) {
		goes, err = m.isProven(ctx, here)
	}
	wasCommitted := len(here.landed.Missing(a.source)) == 0 && !here.landed.Has(transfer.Landing.IsAdded)
	if err != nil || !goes && !wasCommitted {
		return c, err
	}
	m.goes = m.goes || goes || m.Own && m.Touches(path)
	c.Lines = lists.Map(a.landed.Missing(a.source), func(l transfer.Line) int { return l.Number })
	c.Removed = nil
	if goes && !c.Named {
		a.landed = a.landed.Where(transfer.Landing.IsAdded)
	}
	return c, a.landed.Anchor(&m.draft, m.Change)
}

func (m *matcher) arrive(c Claim) (arrival, error) {
	a := arrival{Claim: c, source: c.source(m.item.Base)}
	landed, err := a.source.To(m.Change)
	if err != nil || len(landed) == 0 {
		return a, err
	}
	if countIntact(a.source, landed) == len(a.source.Lines) {
		a.landed = landed
		return a, nil
	}
	versions, err := uncommitted(m.Reader, c.Path)
	a.aside = keysIn(versions...)
	// An edited line whose original is yet to come is an older draft, or a look-alike.
	a.landed = c.believed(a.source, landed).Where(func(l transfer.Landing) bool { return l.IsIntact() || l.Added && !a.aside(l.From) })
	return a, err
}

// takes judges a commit that is known to continue the user's work: it is their
// own, or the lines are still in their work tree. Then any part of them will do.
func (m *matcher) takes(ctx context.Context, a arrival) (bool, error) {
	root := m.Reader.Git.Root
	if !a.landed.Has(transfer.Landing.IsAdded) || !m.Own && !a.standsIn(root) {
		return false, nil
	}
	tell := transfer.Source{Lines: telling(a.source.Lines)}
	missing := a.landed.Missing(tell)
	if len(missing) == 0 {
		return true, nil
	}
	tells := slices.ContainsFunc(tell.Lines, transfer.Line.Tells)
	proof := a.landed.Where(func(l transfer.Landing) bool {
		return l.Added && l.IsIntact() && source.IsDistinctive(l.From.Text()) && (l.From.Tells() || !tells)
	}).Lines()
	isLeft := keysIn(inWorkTree(root, a.Path))
	if len(proof) == 0 || !slices.ContainsFunc(missing, func(l transfer.Line) bool { return !isLeft(l) }) {
		return len(proof) > 0, nil
	}
	if chance, err := m.byChance(a, tell, proof); err != nil || chance {
		return false, err
	}
	rare, err := transfer.Rare(ctx, m.Change, proof)
	return len(rare) > 0, err
}

// byChance reports whether a commit merely shares a few lines with a claim that
// is otherwise gone, and no definition's name ties the two together.
func (m *matcher) byChance(a arrival, tell transfer.Source, proof []transfer.Line) (bool, error) {
	gone := slices.DeleteFunc(a.landed.Missing(tell), a.aside)
	delta, err := m.Delta(proof[0].File.Path)
	if err != nil || 3*len(gone) < 2*len(tell.Lines) {
		return false, err
	}
	written := slices.DeleteFunc(delta.Added(), func(line int) bool { return !source.IsDistinctive(delta.New[line-1]) })
	others := len(written) - len(a.landed.Where(transfer.Landing.IsAdded).Lines())
	inBlock := slices.ContainsFunc(symbol.Blocks(a.snapshot().Lines, a.Path), func(b symbol.Block) bool {
		return a.landed.Has(func(l transfer.Landing) bool { return b.Holds(l.From.Number) })
	})
	return others > len(proof) && !inBlock, nil
}

// isProven judges any other commit, or another path, by content alone. While the
// lines stand in their own file, those in another are only a copy.
func (m *matcher) isProven(ctx context.Context, here arrival) (bool, error) {
	stands := here.standsIn(m.Reader.Git.Root)
	if stands && len(here.landed) == 0 {
		return false, nil
	}
	return transfer.Evidence{Files: here.source.Sample(), Base: m.item.Base, Movable: !stands}.Proves(ctx, m.Change)
}
