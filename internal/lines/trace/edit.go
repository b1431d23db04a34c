package trace

import (
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// describeEdits says of each edit in x what kind it is, and how large its commit is.
func (t *Tracer) describeEdits(x *crossing, c history.Stored) error {
	var p *compare.Patch
	_, ignored := slices.BinarySearch(t.ignored(), c.ID)
	for i := range x.origins {
		o := &x.origins[i]
		first := compare.Move{Old: o.old, New: x.file, Line: x.spans[i].First, Link: compare.Link{From: o.at.First, To: o.at.Last, Edited: true}}
		if o.change == Reformatted && !ignored && first.HasLeftItsBlock() {
			o.change = Edited // where indentation is syntax
			o.edit = compare.OfValues
			continue
		}
		if o.change != Edited || len(c.Parents) == 0 {
			continue
		}
		if ignored {
			o.edit = compare.OfStyle
			continue
		}
		var err error
		if p == nil {
			if p, err = x.patchFrom(t.files, c.Parents[0], c.ID); err != nil {
				return err
			}
			x.files = productFiles(p)
		}
		last := first
		last.Line = x.spans[i].Last
		if o.edit, err = p.Edit(first, last); err != nil {
			return err
		}
	}
	return nil
}

// productFiles leaves out tests and documents, which even a small change has.
func productFiles(p *compare.Patch) (n int) {
	for _, change := range p.Changes {
		if compare.IsProduct(change.Path) {
			n++
		}
	}
	return n
}

// patchFrom remembers the patches of the crossing's commit.
func (x *crossing) patchFrom(files *compare.Reader, parent, commit string) (p *compare.Patch, err error) {
	if x.patches[parent] == nil {
		x.patches[parent], err = files.Commit(parent, commit)
	}
	return x.patches[parent], err
}
