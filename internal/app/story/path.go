package story

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// A folder is judged by its largest files, and a long file by lines at even steps.
const mostFiles, mostLines = 8, 300

// OfPath tells which few commits shaped a file or a folder, as it was last committed.
func (t *Teller) OfPath(ctx context.Context, path string) (s Story, err error) {
	if t.Refs.Head == "" {
		return s, nil
	}
	last, err := t.tracer.LastChange(ctx, t.Refs.Head, path)
	if last == "" || err != nil {
		return s, err
	}
	var picks []Pick
	describe := func(c *cache.Codec) {
		c.Text(&s.Caveat)
		cache.Slice(c, &picks, func(p *Pick) { c.Text(&p.ID, (*string)(&p.Role)) })
	}
	if key := "shape " + last + path; !t.tracer.Recall(key, describe) {
		if picks, s.Caveat, err = t.pickForPath(ctx, path, last); err != nil {
			return s, err
		}
		t.tracer.Remember(key, describe)
	}
	s.Commits, err = t.Quote(ctx, picks, Medium)
	return s, err
}

func (t *Teller) pickForPath(ctx context.Context, path, last string) (picks []Pick, caveat string, err error) {
	const few = 4
	files, caveat, err := t.filesOf(ctx, path)
	if err != nil || len(files) == 0 && caveat != "" {
		return nil, caveat, err
	}
	var s shape
	for _, file := range files {
		if err := t.addSample(ctx, &s, file); err != nil {
			return nil, "", err
		}
	}
	if picks, err = t.best(ctx, s, few); err != nil {
		return nil, "", err
	}
	if len(picks) == 0 && s.caveat == "" && slices.Contains(t.Refs.Shallow, last) {
		s.caveat = ShallowCaveat
	} else if len(picks) == 0 && s.caveat == "" {
		picks = []Pick{{last, Changed}} // it has no lines
	}
	reverts, err := t.addRevertsIn(ctx, nil, path, func(string) (bool, error) { return true, nil })
	picks = slices.DeleteFunc(picks, func(p Pick) bool { return slices.Contains(reverts, Pick{p.ID, Reverted}) })
	return append(picks, reverts...), cmp.Or(s.caveat, caveat), err
}

func (t *Teller) addSample(ctx context.Context, s *shape, path string) error {
	f, err := t.Index.Files.At(t.Refs.Head, path)
	if err != nil {
		return err
	}
	telling := slices.DeleteFunc(lists.Range(1, len(f.Lines)), func(line int) bool { return f.Weight(line) <= compare.Common })
	lines := make([]int, min(len(telling), mostLines))
	for i := range lines {
		lines[i] = telling[i*len(telling)/len(lines)]
	}
	trails, err := t.tracer.Trace(ctx, trace.Request{Commit: t.Refs.Head, Path: path, Lines: lines, StepsOnly: true})
	if err != nil {
		return err
	}
	return t.addFile(ctx, s, f, lines, trails)
}

// filesOf returns the files that stand for a path: code before tests and documents.
func (t *Teller) filesOf(ctx context.Context, path string) (files []string, caveat string, err error) {
	if kind, err := t.Reader.Kind(t.Refs.Head, path); kind != "tree" || err != nil {
		return []string{path}, "", err
	}
	if t.Reader.Partial {
		return nil, "this partial clone would have to fetch the older files of the whole folder: ask about one", nil
	}
	all, err := t.Reader.FilesBySize(ctx, t.Refs.Head, path)
	if err != nil {
		return nil, "", err
	}
	const tooLargeToType = 512 << 10
	all = slices.DeleteFunc(all, func(f history.SizedFile) bool { return f.Size > tooLargeToType })
	slices.SortStableFunc(all, func(a, b history.SizedFile) int { return rankOf(a.Path) - rankOf(b.Path) })
	paths, err := t.WrittenByHand(ctx, lists.Map(all[:min(len(all), 20*mostFiles)], func(f history.SizedFile) string { return f.Path }))
	for _, name := range paths {
		if err != nil {
			break
		}
		if len(files) == mostFiles {
			return files, fmt.Sprintf("the folder was judged by its %d largest files", mostFiles), nil
		}
		var f *compare.File
		if f, err = t.Index.Files.At(t.Refs.Head, name); err == nil && len(f.Lines) > 0 {
			files = append(files, name)
		}
	}
	return files, "", err
}

func rankOf(path string) int {
	if compare.IsProduct(path) && !compare.IsBuilt(path) {
		return 0
	}
	return 1
}
