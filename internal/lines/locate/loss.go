package locate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// soon is for how many changes to their file lost lines may return by hand. A
// revert brings them back at any time.
const soon = 5

// carryLosses gives p the lines that have returned to its file, and keeps in
// mind those that are still away, the ones just lost among them.
func (x *crossing) carryLosses(p Place, lost []Mark, own *compare.Comparison) error {
	var away []loss
	for _, l := range p.losses {
		back, err := x.putBack(p, l, own)
		if err != nil {
			return err
		}
		l.age++
		if !back && l.age < soon {
			away = append(away, l)
		}
	}
	if l, telling := lossOf(lost, own.Old); telling {
		away = append(away, l)
	}
	if len(away) > 0 {
		x.into(version{own.New.Path, own.New.ID}, p).losses = away
	}
	return nil
}

// lossOf reports false if none of the marked lines of file could be recognised again.
func lossOf(marks []Mark, file *compare.File) (loss, bool) {
	if len(marks) == 0 || file.Opaque {
		return loss{}, false
	}
	length := func(m Mark) int { return len(strings.TrimSpace(file.Lines[m.Line-1])) }
	best := slices.MaxFunc(marks, func(a, b Mark) int { return cmp.Or(cmp.Compare(a.Weight, b.Weight), length(a)-length(b)) })
	sign := source.Print(source.Key(file.Lines[best.Line-1]))
	return loss{path: file.Path, blob: file.ID, marks: marks, sign: sign}, best.Weight > compare.Common
}

// putBack marks the lines of l that own adds again, if that is most of them.
func (x *crossing) putBack(p Place, l loss, own *compare.Comparison) (bool, error) {
	if own.New.Prints()[l.sign] <= own.Old.Prints()[l.sign] {
		return false, nil
	}
	then, err := x.git.Files.File(l.path, l.blob)
	if err != nil || then.Opaque {
		return false, err
	}
	across := compare.Files(then, own.New)
	var back []Mark
	missing := 0
	for _, m := range l.marks {
		targets := slices.DeleteFunc(slices.Clone(across.Targets(m.Line)), func(line int) bool {
			here := own.Link(line)
			return across.Link(line).Edited || here.Found() && !here.Edited && m.Weight > compare.Common
		})
		if len(targets) == 0 && m.Weight > compare.Common {
			missing++
		}
		for _, m.Line = range targets {
			back = append(back, m)
		}
	}
	if telling(back) <= missing {
		return false, nil
	}
	to := x.into(version{own.New.Path, own.New.ID}, p)
	for _, m := range back {
		if missing > 0 {
			m.State = max(m.State, PutBack)
		}
		to.Marks = append(to.Marks, m)
	}
	return true, nil
}

func telling(marks []Mark) (n int) {
	for _, m := range marks {
		if m.Weight > compare.Common {
			n++
		}
	}
	return n
}

// carryReverted puts back the lines that the commits which x reverts took away.
func (x *crossing) carryReverted(patch *compare.Patch, wanted func(TrackKey) bool) error {
	const mostReverted = 8
	revert, _ := history.Commit{Message: x.commit.Message}.Revert()
	for _, id := range revert.Commits[:min(len(revert.Commits), mostReverted)] {
		for _, c := range patch.Changes {
			if !x.isMarked(c.Path) || x.record.Order(id) == 0 {
				continue
			}
			if err := x.restore(patch, c.Path, id+"^", wanted); err != nil {
				return err
			}
		}
	}
	return nil
}

// restore marks the lines that patch adds to path just as they stood in an earlier commit.
func (x *crossing) restore(patch *compare.Patch, path, commit string, wanted func(TrackKey) bool) error {
	then, err := x.git.Files.At(commit, path)
	if err != nil {
		return err
	}
	own, err := patch.Before(path)
	if err != nil {
		return err
	}
	across := compare.Files(then, own.New)
	for _, p := range x.placesIn(path, then.ID, x.order-1) {
		for _, m := range p.Marks {
			for _, m.Line = range across.Targets(m.Line) {
				if wanted(p.Track) && !across.Link(m.Line).Edited && !own.Link(m.Line).Found() {
					to := x.into(version{path, own.New.ID}, p)
					to.Marks = append(to.Marks, m)
				}
			}
		}
	}
	return nil
}
