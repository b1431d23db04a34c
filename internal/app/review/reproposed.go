package review

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/index"
)

// An option is one that an earlier decision rejected.
type option struct {
	entry     *index.Entry
	rejection decision.Rejection
	signs     []sign
}

// reproposed looks for the options that earlier decisions rejected.
func (r *reviewer) reproposed(ctx context.Context) ([]Finding, error) {
	a := adviser{reviewer: r, options: r.options(), places: map[string][]Place{}, inUse: map[string]bool{}}
	if len(a.options) == 0 {
		return nil, nil
	}
	var paths []string
	for _, c := range r.patch.Changes {
		if c.New != "" && isCode(c.Path) {
			paths = append(paths, c.Path)
		}
	}
	paths, err := r.WrittenByHand(ctx, paths)
	if err != nil {
		return nil, err
	}
	wanted := mayMention(a.options)
	for _, path := range paths {
		if err := a.search(ctx, path, wanted); err != nil {
			return nil, err
		}
	}
	return r.present(ctx, a.found, a.places)
}

func (r *reviewer) options() (options []option) {
	for e := range r.Index.Entries("") {
		for _, rejection := range e.Rejected {
			if r.predates(e) {
				options = append(options, option{e, rejection, signs(rejection.Option, &e.Body)})
			}
		}
	}
	return options
}

// mayMention returns a quick test that rules out most lines, by how the words of the options begin.
func mayMention(options []option) func(line string) bool {
	const length = 3
	starts := map[string]bool{}
	for _, o := range options {
		for _, s := range o.signs {
			for _, stem := range s.stems {
				starts[stem[:min(length, len(stem))]] = true
			}
		}
	}
	return func(line string) bool {
		line = strings.ToLower(line)
		for i := range len(line) {
			for end := i + 1; end <= min(i+length, len(line)); end++ {
				if starts[line[i:end]] || line[i] >= utf8.RuneSelf {
					return true
				}
			}
		}
		return false
	}
}

// adviser gathers the sightings that count.
type adviser struct {
	*reviewer
	options []option
	found   []*index.Entry
	places  map[string][]Place
	// inUse says whether the base has a name.
	inUse map[string]bool
}

func (a *adviser) search(ctx context.Context, path string, wanted func(line string) bool) error {
	c, err := a.patch.Before(path)
	if err != nil {
		return err
	}
	f := watch(c.Old, c.New, wanted)
	if len(f.fresh) == 0 {
		return nil
	}
	about, err := a.About(ctx, path)
	if err != nil {
		return err
	}
	for _, o := range a.options {
		seen, ok := f.sight(o.signs, bearingOf(o.entry, about))
		if !ok {
			continue
		}
		if counts, err := a.counts(ctx, seen); err != nil {
			return err
		} else if counts {
			a.add(o, seen)
		}
	}
	return nil
}

func (a *adviser) add(o option, seen sighting) {
	if a.places[o.entry.ID] == nil {
		a.found = append(a.found, o.entry)
	}
	place := Place{Path: seen.file.Path, Line: seen.line, Text: quoted(seen.file.Lines[seen.line-1]), Rejection: &o.rejection}
	a.places[o.entry.ID] = append(a.places[o.entry.ID], place)
}

// bearingOf takes the decisions about the file.
func bearingOf(e *index.Entry, about []index.Ref) bearing {
	switch {
	case slices.ContainsFunc(e.Copies, func(c index.Copy) bool { return slices.Contains(c.Paths(), ".") }):
		return projectWide
	case slices.ContainsFunc(about, func(ref index.Ref) bool { return ref.ID == e.ID }):
		return direct
	}
	return elsewhere
}

// counts rules out a line that has only moved, and a name that was in use.
func (a *adviser) counts(ctx context.Context, seen sighting) (bool, error) {
	origin, err := a.patch.Origin(seen.file.Path, seen.line)
	if err != nil || origin.Found() && !origin.Edited {
		return false, err
	}
	if _, known := a.inUse[seen.unless]; !known && seen.unless != "" {
		a.inUse[seen.unless], err = a.baseUses(ctx, seen.unless)
	}
	return !a.inUse[seen.unless], err
}

// baseUses reports whether the project's code had a name before the change. A
// partial clone would have to fetch every file to tell, and so assumes that it did.
func (r *reviewer) baseUses(ctx context.Context, name string) (bool, error) {
	stems := significant(name)
	if r.Reader.Partial || r.base == "" || len(stems) == 0 {
		return r.Reader.Partial, nil
	}
	paths, err := r.Reader.FilesContaining(ctx, r.base, name)
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return !isCode(path) }) {
		f, err := r.Index.Files.At(r.base, path)
		if err != nil || len(wordsIn(f)[stems[0]]) > 0 {
			return true, err
		}
	}
	return false, err
}
