package brief

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/internal/text/fence"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// An area is a folder, with the decisions in force that name something in it.
type area struct {
	folder string
	// ranks stands for the decisions, the newest first.
	ranks []string
	// files are those that lie directly in it.
	files []tally
	// widest is the most decisions that one of its subfolders has.
	widest int
}

// A tally counts the decisions of a file.
type tally struct {
	name      string
	decisions int
}

// mapOf returns at most room bytes that say where in the project the decisions
// are, with a recent one as a sample of each place. It goes by the paths as they
// were recorded.
func mapOf(s *snapshot.Snapshot, room int) string {
	const heading, perArea, mostAreas = "Where the decisions are, each place with a recent one:\n", 200, 14
	areas := largest(s, areasOf(s), min(mostAreas, (room-len(heading))/perArea))
	lines, sampled := map[string]string{}, map[string]bool{}
	room -= len(heading)
	for _, a := range areas {
		if line := a.describe(s, sampled); len(line) <= room {
			lines[a.folder] = line
			room -= len(line)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	text := heading
	for _, folder := range slices.Sorted(maps.Keys(lines)) {
		text += lines[folder]
	}
	return text
}

// areasOf returns the areas by folder. That of the top folder has only its own files.
func areasOf(s *snapshot.Snapshot) map[string]*area {
	areas := map[string]*area{}
	for file, ranks := range s.Index.Named(s.Now) {
		for i, a := range areasAbove(areas, file) {
			if i == 0 {
				a.files = append(a.files, tally{path.Base(file), len(ranks)})
			}
			a.ranks = append(a.ranks, ranks...)
		}
	}
	for _, a := range areas {
		slices.Sort(a.ranks)
		a.ranks = slices.Compact(a.ranks)
		if parent := path.Dir(a.folder); parent != "." {
			areas[parent].widest = max(areas[parent].widest, len(a.ranks))
		}
	}
	return areas
}

// areasAbove returns the areas that a file is in, the innermost first, and adds them to areas.
func areasAbove(areas map[string]*area, file string) (above []*area) {
	if file == "." || path.IsAbs(file) || compare.IsGenerated(file) {
		return nil
	}
	for folder := path.Dir(file); folder != "." || len(above) == 0; folder = path.Dir(folder) {
		if areas[folder] == nil {
			areas[folder] = &area{folder: folder}
		}
		above = append(above, areas[folder])
	}
	return above
}

// largest returns so many areas that still exist. It passes over one that is little
// more than a subfolder, and prefers those near the top.
func largest(s *snapshot.Snapshot, areas map[string]*area, most int) (chosen []*area) {
	weight := func(a *area) int { return 12 * len(a.ranks) / (1 + strings.Count(a.folder, "/")) }
	for _, a := range slices.SortedFunc(maps.Values(areas), func(a, b *area) int {
		return cmp.Or(weight(b)-weight(a), cmp.Compare(a.folder, b.folder))
	}) {
		if len(chosen) >= most {
			break
		}
		if 10*a.widest < 9*len(a.ranks) && exists(s, a.folder) {
			chosen = append(chosen, a)
		}
	}
	return chosen
}

func exists(s *snapshot.Snapshot, name string) bool {
	_, err := os.Lstat(s.InTree(name))
	return err == nil
}

// describe returns a line for the area, and one for its sample, which it adds to sampled.
func (a *area) describe(s *snapshot.Snapshot, sampled map[string]bool) string {
	const mostFiles = 3
	var files []string
	slices.SortStableFunc(a.files, func(x, y tally) int { return y.decisions - x.decisions })
	for _, f := range a.files {
		if len(files) < mostFiles && exists(s, path.Join(a.folder, f.name)) {
			files = append(files, fmt.Sprintf("%s %d", cquote.Quote(f.name), f.decisions))
		}
	}
	line := fmt.Sprintf("%s: %d", cquote.Quote(a.folder+"/"), len(a.ranks))
	if len(files) > 0 {
		line += " (" + strings.Join(files, ", ") + ")"
	}
	return unseen.Clean(line) + "\n" + a.sample(s, sampled)
}

// sample returns the title of a recent decision that is mostly about the area. It
// prefers one that rejects something, as that is more often a choice of design.
func (a *area) sample(s *snapshot.Snapshot, sampled map[string]bool) string {
	const mostTried = 40
	var best *decision.Decision
	for _, rank := range a.ranks[:min(len(a.ranks), mostTried)] {
		d := s.Present(s.Index.Entry(index.IDOf(rank)))
		if sampled[d.ID] || !a.holdsMuchOf(d.Files) {
			continue
		}
		if best == nil || len(d.Rejected) > 0 {
			best = &d
		}
		if len(d.Rejected) > 0 {
			break
		}
	}
	if best == nil {
		return ""
	}
	sampled[best.ID] = true
	return fence.Title(*best)
}

func (a *area) holdsMuchOf(files []string) bool {
	files = slices.DeleteFunc(files, compare.IsGenerated)
	outside := slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return path.Dir(file) == a.folder || strings.HasPrefix(file, a.folder+"/")
	})
	return 2*len(outside) <= len(files)
}
