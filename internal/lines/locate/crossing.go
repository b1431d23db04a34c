package locate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// A crossing takes places over one commit, or over the changes in the work tree.
type crossing struct {
	*Locator
	// commit is zero for the work tree.
	commit history.Stored
	order  uint64
	// found holds the places in the files as the commit leaves them.
	found map[version]map[placeKey]*Place
	// arrived lists the tracks that have come to another path.
	arrived map[TrackKey][]string
	// carried holds the tracks that an earlier parent of a merge has brought.
	carried map[TrackKey]bool

	lastKey     placeKey
	lastDecided *compare.Comparison
}

type version struct{ path, blob string }

type placeKey struct {
	track  TrackKey
	origin string
}

func (l *Locator) newCrossing(commit history.Stored, order uint64) *crossing {
	return &crossing{
		Locator: l, commit: commit, order: order,
		found: map[version]map[placeKey]*Place{}, arrived: map[TrackKey][]string{}, carried: map[TrackKey]bool{},
	}
}

// into returns the place in a version that continues p.
func (x *crossing) into(v version, p Place) *Place {
	if x.found[v] == nil {
		x.found[v] = map[placeKey]*Place{}
	}
	key := placeKey{p.Track, p.Origin}
	if x.found[v][key] == nil {
		x.found[v][key] = &Place{Track: p.Track, ID: p.ID, Commit: p.Commit, Path: v.path, Origin: p.Origin, Ranged: p.Ranged, Broad: p.Broad}
		if v.path != p.Path {
			x.arrived[p.Track] = append(x.arrived[p.Track], v.path)
		}
	}
	return x.found[v][key]
}

// carryAll takes the wanted tracks over the changes from one parent.
func (x *crossing) carryAll(patch *compare.Patch, wanted func(TrackKey) bool) error {
	brought := map[TrackKey]bool{}
	for _, c := range patch.Changes {
		var first, again []Place
		for _, p := range x.leaving(c, wanted) {
			x.into(version{c.Path, c.New}, p) // it stays vacant if nothing arrives
			brought[p.Track] = true
			switch {
			case p.isVacant():
			case x.carried[p.Track]:
				again = append(again, p)
			default:
				first = append(first, p)
			}
		}
		if err := x.carry(patch, c.Path, first); err != nil {
			return err
		}
		if err := x.carryAgain(patch, c.Path, again); err != nil {
			return err
		}
	}
	maps.Copy(x.carried, brought)
	return x.carryFolders(patch, wanted)
}

// leaving returns the places that have to be taken over a change.
func (x *crossing) leaving(c history.Change, wanted func(TrackKey) bool) []Place {
	if !x.isMarked(c.Path) {
		return nil
	}
	// A merge mostly takes a file from one side, where its places are known.
	var known map[TrackKey]bool
	if len(x.commit.Parents) > 1 {
		known = tracksOf(x.placesIn(c.Path, c.New, x.order-1))
	}
	return slices.DeleteFunc(x.placesIn(c.Path, c.Old, x.order-1), func(p Place) bool { return known[p.Track] || !wanted(p.Track) })
}

// carryAgain adds what a later parent of a merge knows of one file. Lines that
// are not in it any more have been looked for from the earlier parent.
func (x *crossing) carryAgain(patch *compare.Patch, path string, places []Place) error {
	if len(places) == 0 {
		return nil
	}
	own, err := patch.After(path)
	if err != nil {
		return err
	}
	moves := own.Moves(markedLines(places))
	for _, p := range places {
		if _, err := x.carryMarks(p, moves); err != nil {
			return err
		}
	}
	return nil
}

func markedLines(places []Place) (lines []int) {
	for _, p := range places {
		for _, m := range p.Marks {
			lines = append(lines, m.Line)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// carry takes the places of one changed file to where their lines went.
func (x *crossing) carry(patch *compare.Patch, path string, places []Place) error {
	if len(places) == 0 {
		return nil
	}
	moves, err := patch.Follow(path, markedLines(places))
	if err != nil {
		return err
	}
	own, err := patch.After(path)
	if err != nil {
		return err
	}
	for _, p := range places {
		lost, err := x.carryMarks(p, moves)
		if err != nil {
			return err
		}
		if p.Home {
			x.carryHome(p, homeAfter(p, own, moves))
		}
		if p.untraceable || telling(lost) > 0 && (own.Incomplete() || patch.Incomplete() && own.New.ID == "") {
			x.into(version{own.New.Path, own.New.ID}, p).untraceable = true
		}
		if err := x.carryLosses(p, lost, own); err != nil {
			return err
		}
	}
	return nil
}

// carryMarks returns the marks of p that went nowhere.
func (x *crossing) carryMarks(p Place, moves map[int][]compare.Move) (lost []Mark, err error) {
	var to *Place
	for _, m := range p.Marks {
		if len(moves[m.Line]) == 0 {
			lost = append(lost, m)
		}
		for _, move := range moves[m.Line] {
			if to == nil || to.Path != move.New.Path {
				to = x.into(version{move.New.Path, move.New.ID}, p)
			}
			moved, err := x.moveMark(p, m, move)
			if err != nil {
				return nil, err
			}
			to.Marks = append(to.Marks, moved)
		}
	}
	return lost, nil
}

// homeAfter returns the file itself or, if the lines that tell have all left it
// for others, the first of those.
func homeAfter(p Place, own *compare.Comparison, moves map[int][]compare.Move) *compare.File {
	var elsewhere *compare.File
	for _, m := range p.Marks {
		if m.Weight <= compare.Common || len(moves[m.Line]) == 0 {
			continue
		}
		if moves[m.Line][0].New.Path == own.New.Path {
			return own.New
		}
		elsewhere = cmp.Or(elsewhere, moves[m.Line][0].New)
	}
	return cmp.Or(elsewhere, own.New)
}

func (x *crossing) carryHome(p Place, file *compare.File) {
	to := x.into(version{file.Path, file.ID}, p)
	to.Home = true
	to.awaited = p.awaited && file.ID == ""
	to.deleted = p.deleted
	to.returned = 2*len(printsIn(file, p.deleted)) > len(p.deleted)
}

// places returns what was found in a version. Where the parents of a merge
// disagree about a line, the one that has changed it least is right.
func (x *crossing) places(v version) []Place {
	var places []Place
	for _, p := range x.found[v] {
		slices.SortFunc(p.Marks, func(a, b Mark) int {
			return cmp.Or(a.Line-b.Line, a.Recorded-b.Recorded, cmp.Compare(a.State, b.State), a.Edits-b.Edits, cmp.Compare(a.EditedIn, b.EditedIn))
		})
		p.Marks = slices.CompactFunc(p.Marks, func(a, b Mark) bool { return a.Line == b.Line && a.Recorded == b.Recorded })
		places = append(places, *p)
	}
	return places
}

// save stores what the commit found.
func (x *crossing) save() {
	for v := range x.found {
		x.store(v.path, v.blob, x.commit.ID, x.places(v))
	}
	for track, paths := range x.arrived {
		for _, path := range paths {
			x.addPath(track, path)
		}
	}
}
