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
	// anywhere also has the landings in other files, if landed is narrowed to one.
	anywhere transfer.Result
	// aside tells the lines that still stand in the work tree or a stash.
	aside func(transfer.Line) bool
}

// lines transfers a claim whose file the commit calls path, and returns the rest of it.
func (m *matcher) lines(ctx context.Context, c Claim, path string) (Claim, error) {
	a, err := m.arrive(ctx, c)
	if err != nil {
		return c, err
	}
	here := a
	here.anywhere = a.landed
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

func (m *matcher) arrive(ctx context.Context, c Claim) (arrival, error) {
	a := arrival{Claim: c, source: c.source(m.item.Base)}
	landed, err := a.source.To(m.Change)
	if err != nil || len(landed) == 0 {
		return a, err
	}
	if countIntact(a.source, landed) == len(a.source.Lines) {
		a.landed = landed
		return a, nil
	}
	a.aside, err = c.setAside(ctx, m.Reader, inWorkTree(m.Reader.Git.Root, c.Path))
	a.landed = withoutStandIns(c.believed(a.source, landed), a.aside).Where(func(l transfer.Landing) bool { return l.IsIntact() || l.Added })
	return a, err
}

// takes judges a commit that is known to continue the user's work: it is their
// own, or the lines are still in their work tree. Then any part of them will do
// while the rest wait for a later commit. If some have left, as into a stash, the
// commit may only share a line with them, so most must remain and one be rare.
func (m *matcher) takes(ctx context.Context, a arrival) (bool, error) {
	if !a.landed.Has(transfer.Landing.IsAdded) || !m.Own && !a.standsIn(m.Reader.Git.Root) {
		return false, nil
	}
	tell := transfer.Source{Lines: telling(a.source.Lines)}
	if len(a.landed.Missing(tell)) == 0 {
		return true, nil
	}
	tells := slices.ContainsFunc(tell.Lines, transfer.Line.Tells)
	proof := a.landed.Where(func(l transfer.Landing) bool {
		return l.Added && l.IsIntact() && source.IsDistinctive(l.From.Text()) && (l.From.Tells() || !tells)
	}).Lines()
	if len(proof) == 0 {
		return false, nil
	}
	waiting, err := m.laterWork(a.Path)
	if err != nil {
		return false, err
	}
	departed := slices.DeleteFunc(a.anywhere.Missing(tell), keysIn(waiting...))
	if len(departed) == 0 {
		return true, nil
	}
	if 2*len(departed) >= len(tell.Lines) && !a.isReworked(departed) {
		return false, nil
	}
	rare, err := transfer.Rare(ctx, m.Change, proof)
	return len(rare) > 0, err
}

// isReworked reports whether the commit adds a definition that the claim began,
// and the lines that have left are in no stash.
func (a arrival) isReworked(departed []transfer.Line) bool {
	isAdded := func(b symbol.Block) bool {
		return a.landed.Has(func(l transfer.Landing) bool { return l.Added && l.From.Number == b.Header })
	}
	return !slices.ContainsFunc(departed, a.aside) && slices.ContainsFunc(symbol.Blocks(a.snapshot().Lines, a.Path), isAdded)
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
