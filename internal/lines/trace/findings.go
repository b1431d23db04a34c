package trace

import (
	"bytes"
	"encoding/gob"
	"fmt"
)

// pageLength is how many lines share a file of the cache.
const pageLength = 128

// findings are what is known of some lines of one version of a file.
type findings struct {
	Steps  map[span][]Step
	Blamed map[int]string
}

func newFindings() findings { return findings{Steps: map[span][]Step{}, Blamed: map[int]string{}} }

func pageKey(key string, page int) string { return fmt.Sprintf("page %d %s", page, key) }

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
func (c cache) recall(key string, spans []span, lines []int) findings {
	known := newFindings()
	for number := range pagesOf(spans, lines) {
		if data := c.get(pageKey(key, number)); data != nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&known) != nil {
			return newFindings()
		}
	}
	return known
}

// remember writes the pages of spans and lines.
func (c cache) remember(key string, spans []span, lines []int, known findings) {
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
		var data bytes.Buffer
		if gob.NewEncoder(&data).Encode(page) == nil {
			c.put(pageKey(key, number), data.Bytes())
		}
	}
}
