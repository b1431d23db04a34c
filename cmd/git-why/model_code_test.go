//go:build unix

package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The model knows a decision by its number, which each of its lines bears. So
// the files alone say which decisions must be in force, where, and how surely.
// Two shared files have a few gaps, in which decisions collide. Every fourth
// decision has a file of its own, made mostly of boilerplate.
const (
	decisionCount = 48
	gapCount      = 3
)

const (
	header = "# Copyright the authors of this project. All rights reserved.\n" +
		"# Licensed under the terms in the file LICENSE, without any warranty.\n" +
		"import argparse\nimport sys\nfrom pathlib import Path\n\n"
	footer = "\nif __name__ == \"__main__\":\n    sys.exit(main(sys.argv[1:]))\n"
)

var (
	sharedFiles = []string{"even.py", "lib/odd.py"}
	verbs       = strings.Fields("settle measure reserve connect compress validate schedule allocate translate publish verify")
	codePattern = regexp.MustCompile(`(?m)^\+?choice_(\d+)_`)
	linePattern = regexp.MustCompile(`(?m)^choice_(\d+)_(\d)( ?)=.*?(?:tries=(\d+))?\)$`)
	textPattern = regexp.MustCompile(`Why: Choose way (\d+)`)
)

func textOf(n int) string { return fmt.Sprintf("Choose way %d", n) }

func hasOwnFile(n int) bool { return n%4 == 3 }

func fileOf(n int) string {
	if hasOwnFile(n) {
		return fmt.Sprintf("tools/tool%d.py", n)
	}
	return sharedFiles[n%2]
}

// line is the state of one line of a decision. Both fields only ever rise.
type line struct {
	// edit numbers the last change of its meaning, and is 0 if there was none.
	edit        int
	reformatted bool
}

func (l line) text(n, i int) string {
	text := fmt.Sprintf("choice_%d_%d = %s(%d", n, i, verbs[(n+3*i)%len(verbs)], 7*n+i)
	if l.edit > 0 {
		text += fmt.Sprintf(", tries=%d", l.edit)
	}
	if l.reformatted {
		text = strings.ReplaceAll(text, " ", "")
	}
	return text + ")\n"
}

// code holds the lines of some decisions, by their numbers.
type code map[int][]line

func newLines(n int) []line { return make([]line, 1+n/4%4) }

func parse(text string) code {
	c := code{}
	for _, match := range linePattern.FindAllStringSubmatch(text, -1) {
		n, _ := strconv.Atoi(match[1])
		i, _ := strconv.Atoi(match[2])
		edit, _ := strconv.Atoi(match[4])
		if c[n] == nil {
			c[n] = newLines(n)
		}
		c[n][i] = line{edit: edit, reformatted: match[3] == ""}
	}
	return c
}

func (c code) numbers() []int { return slices.Sorted(maps.Keys(c)) }

func (c code) textOf(n int) (text string) {
	for i, l := range c[n] {
		text += l.text(n, i)
	}
	return text
}

// render returns a file with those of the decisions that belong in it.
func (c code) render(file string) string {
	own := slices.DeleteFunc(c.numbers(), func(n int) bool { return fileOf(n) != file })
	if !slices.Contains(sharedFiles, file) {
		return header + c.textOf(own[0]) + footer
	}
	var b strings.Builder
	for gap := range gapCount {
		name := fmt.Sprintf("%s_%d", file[:3], gap)
		fmt.Fprintf(&b, "def part_%[1]s():\n    prepare_%[1]s()\n", name)
		for _, n := range own {
			if n%gapCount == gap {
				b.WriteString(c.textOf(n))
			}
		}
		fmt.Fprintf(&b, "finish_%[1]s()\nrelease_%[1]s()\n", name)
	}
	return b.String()
}

// rangeOf returns the lines of a decision in its file, as ":A-B".
func (c code) rangeOf(n int) string {
	before, _, _ := strings.Cut(c.render(fileOf(n)), fmt.Sprintf("choice_%d_", n))
	first := strings.Count(before, "\n") + 1
	return fmt.Sprintf(":%d-%d", first, first+len(c[n])-1)
}

// reworked reports whether half or more of the lines of a decision are edited,
// so that its fingerprints alone no longer find it.
func (c code) reworked(n int) bool {
	edited := slices.DeleteFunc(slices.Clone(c[n]), func(l line) bool { return l.edit == 0 })
	return 2*len(edited) >= len(c[n])
}

// editsOnlyLine reports whether a decision of one line was edited since before.
func (c code) editsOnlyLine(before code) bool {
	return slices.ContainsFunc(before.numbers(), func(n int) bool { return len(c[n]) == 1 && c[n][0].edit != before[n][0].edit })
}

// sides takes apart a file with conflicts in git's style "diff3".
func sides(text string) (ours, base, theirs code) {
	var texts [3]strings.Builder
	side := -1
	for l := range strings.Lines(text) {
		if i := slices.Index([]string{"<<<<<<< ", "||||||| ", "=======\n", ">>>>>>> "}, l[:min(len(l), 8)]); i >= 0 {
			side = []int{0, 1, 2, -1}[i]
		}
		for i := range texts {
			if side == i || side < 0 {
				texts[i].WriteString(l)
			}
		}
	}
	return parse(texts[0].String()), parse(texts[1].String()), parse(texts[2].String())
}

// merge keeps the later state of every line. An edit of a decision that our
// side does not have brings nothing, as its own commit is yet to come.
func merge(ours, base, theirs code) code {
	merged := maps.Clone(ours)
	for n, lines := range theirs {
		if ours[n] == nil && base[n] != nil {
			continue
		}
		merged[n] = slices.Clone(lines)
		for i, l := range ours[n] {
			merged[n][i] = line{edit: max(l.edit, lines[i].edit), reformatted: l.reformatted || lines[i].reformatted}
		}
	}
	return merged
}

// numbersIn returns the number in each match of pattern, sorted.
func numbersIn(pattern *regexp.Regexp, text string) []int {
	found := []int{}
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		n, _ := strconv.Atoi(match[1])
		found = append(found, n)
	}
	slices.Sort(found)
	return found
}
