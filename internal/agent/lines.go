package agent

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// Reading is a file, or a part of one, that the model was shown.
type Reading struct {
	Path string
	Lines
}

// Lines are those from First through Last. Where either is not above 0, they
// reach to that end of the file.
type Lines struct{ First, Last int }

// LinesFrom returns count lines from the first on, or all the rest if count is 0.
func LinesFrom(first, count int) Lines {
	if count <= 0 {
		return Lines{First: first}
	}
	return Lines{first, max(first, 1) + count - 1}
}

// Has reports whether a line is among them.
func (l Lines) Has(line int) bool { return line >= l.First && (l.Last <= 0 || line <= l.Last) }

// anchoredLines reads "L10-20" and "10-20". Anything else gives the whole file.
func anchoredLines(anchor string) Lines {
	return parseRange(strings.ReplaceAll(anchor, "L", ""), "-")
}

func parseRange(text, separator string) Lines {
	from, to, isRange := strings.Cut(text, separator)
	first, err := strconv.Atoi(from)
	if err != nil {
		return Lines{}
	}
	if !isRange {
		return Lines{first, first}
	}
	last, _ := strconv.Atoi(to) // "$" and the like leave the end open
	return Lines{first, last}
}

// shownLines returns what "head" or "sed -n" lets through. For any other
// command it returns the whole file.
func shownLines(args []string) Lines {
	if len(args) == 0 {
		return Lines{}
	}
	switch path.Base(args[0]) {
	case "head":
		return headLines(args[1:])
	case "sed":
		scripts := operands(args[1:])
		if !slices.Contains(args, "-n") || len(scripts) == 0 || slices.Contains(args, "-e") {
			return Lines{}
		}
		if address, prints := strings.CutSuffix(scripts[0], "p"); prints && !strings.Contains(address, ";") {
			return parseRange(address, ",")
		}
	}
	return Lines{}
}

func headLines(args []string) Lines {
	const byDefault = 10
	for i, arg := range args {
		count, isOption := strings.CutPrefix(arg, "-")
		if !isOption {
			continue
		}
		if count == "n" && i+1 < len(args) {
			count = args[i+1]
		}
		last, _ := strconv.Atoi(strings.TrimPrefix(count, "n")) // any other option leaves the end open
		return Lines{Last: last}
	}
	return Lines{Last: byDefault}
}
