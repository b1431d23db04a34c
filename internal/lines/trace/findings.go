package trace

import (
	"fmt"

	"github.com/gitwhy/git-why/internal/cache"
)

// pageLength is how many lines share a file of the cache.
const pageLength = 128

// findings are what is known of some lines of one version of a file.
type findings struct {
	Steps  map[span][]Step
	Blamed map[int]string
}

func newFindings() findings { return findings{Steps: map[span][]Step{}, Blamed: map[int]string{}} }

func (f findings) describe(c *cache.Codec) {
	cache.Map(c, f.Steps, func(s *span, steps *[]Step) {
		cache.Number(c, &s.First)
		cache.Number(c, &s.Last)
		cache.Slice(c, steps, func(step *Step) { step.describe(c) })
	})
	cache.Map(c, f.Blamed, func(line *int, commit *string) {
		cache.Number(c, line)
		c.Text(commit)
	})
}

func (s *Step) describe(c *cache.Codec) {
	c.Text(&s.Commit, &s.Path, &s.Text, (*string)(&s.Change))
	cache.Number(c, &s.Time)
	cache.Number(c, &s.Line)
	cache.Number(c, &s.End)
	cache.Number(c, &s.Edit)
	cache.Number(c, &s.Files)
}

func (c trailCache) pageKey(key string, page int) string {
	return fmt.Sprintf("%spage %d %s", c.stamp, page, key)
}

// pagesOf returns an empty page for each that holds one of spans or lines.
func pagesOf(spans []span, lines []int) map[int]findings {
	pages := map[int]findings{}
	add := func(line int) {
		if _, ok := pages[line/pageLength]; !ok {
			pages[line/pageLength] = newFindings()
		}
	}
	for _, s := range spans {
		add(s.First)
	}
	for _, line := range lines {
		add(line)
	}
	return pages
}

// recall returns all that is known of the pages of spans and lines.
func (c trailCache) recall(key string, spans []span, lines []int) findings {
	known := newFindings()
	for number := range pagesOf(spans, lines) {
		c.folder.Get(c.pageKey(key, number), known.describe)
	}
	return known
}

// remember writes the pages of spans and lines.
func (c trailCache) remember(key string, spans []span, lines []int, known findings) {
	pages := pagesOf(spans, lines)
	for s, steps := range known.Steps {
		if page, ok := pages[s.First/pageLength]; ok && (!c.partial || steps[len(steps)-1].Change != Unknown) {
			page.Steps[s] = steps
		}
	}
	for line, id := range known.Blamed {
		if page, ok := pages[line/pageLength]; ok {
			page.Blamed[line] = id
		}
	}
	for number, page := range pages {
		c.folder.Put(c.pageKey(key, number), page.describe)
	}
}
