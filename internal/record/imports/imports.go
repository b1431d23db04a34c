// Package imports reads the decisions that a team already keeps in files:
// whyline's log and ledger, architecture decision records, and the exports of
// git-why itself. It knows nothing of git.
package imports

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/gitwhy/git-why/internal/text/pattern"

	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/text/exportfile"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// The values of an imported record's Source. Our own exports keep theirs.
const (
	Whyline = "whyline"
	ADR     = "adr"
)

// maxFile bounds what is read into memory.
const maxFile = 256 << 20

// colourPattern finds the colour codes of a file that was saved from a terminal.
var colourPattern = pattern.Lazy(`\x1b\[[0-9;]*m`)

// Item is a decision that is fit to store, and has an id. Its Author is empty
// and its Date zero where the source gives none.
type Item struct {
	markdown.Entry
	// Path is the file that it was read from; see [Batch.Files].
	Path string
	// Commits are those that the source names for it.
	Commits []string
	// DayOnly is set when Date has no time of day.
	DayOnly bool
	// Exported is set if it comes from one of our own exports.
	Exported bool
	// Doubts are the warnings to give when it is first stored.
	Doubts []string

	line int
	// mark identifies the item's heading in earlier versions of its file.
	mark string
}

// Problem is something that was left out: a file, a decision or a part of one.
type Problem struct {
	Path string
	// Line is 0 if the problem has none.
	Line   int
	Reason string
	// ID is set for an ADR that is left out, since an earlier import may have taken it.
	ID string
}

// Batch is what a set of files holds.
type Batch struct {
	// Files are those that were read: slash-separated and from the root, or
	// absolute if they lie outside it.
	Files    []string
	Items    []Item
	Problems []Problem

	root string
}

// Read reads a file or a folder of the work tree at root, or one outside it.
// Given root itself, it looks wherever such records are usually kept, and among
// projectFiles, which are slash-separated and from the root.
func Read(root, path string, projectFiles ...string) (*Batch, error) {
	b := &Batch{root: root}
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir():
		b.readFolder(path, projectFiles)
	default:
		err = b.readFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot import %q: %w", b.name(path), withoutPath(err))
	}
	b.vet()
	return b, nil
}

// readFile tells the format by the content.
func (b *Batch) readFile(path string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	name, start := b.name(path), strings.TrimSpace(text)
	isJSON := !outline.Reads(name) && (strings.HasPrefix(start, "{") || strings.HasPrefix(start, "["))
	switch {
	case start == "":
		err = errors.New("it is empty")
	case exportfile.IsOurs([]byte(text)):
		b.readMarkdown(name, text)
	case filepath.Ext(path) == ".jsonl", isJSON && isLedger(start):
		b.readLedger(name, text)
	case isJSON, filepath.Ext(path) == ".json":
		err = b.readJSON(name, text)
	case isWhyline(text):
		b.readWhyline(name, text)
	case !b.readADRFile(name, text):
		err = errors.New("it is not a whyline log, an architecture decision record or an export of git-why")
	}
	if err == nil {
		b.Files = append(b.Files, name)
	}
	return err
}

func (b *Batch) readMarkdown(name, text string) {
	entries, problems := markdown.Parse([]byte(text))
	for _, e := range entries {
		b.Items = append(b.Items, Item{Entry: e, Path: name, Exported: true, mark: e.ID})
	}
	for _, err := range problems {
		b.problemf(name, 0, "%v", err)
	}
}

func readText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFile {
		return "", errors.New("it is larger than 256 MiB")
	}
	data, err := disk.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, n := colourPattern().ReplaceAllString(textfile.Decode(data), ""), 0
	for line := range strings.Lines(text) {
		n++
		if !utf8.ValidString(line) {
			return "", fmt.Errorf("line %d is not UTF-8 or UTF-16: save the file as UTF-8", n)
		}
	}
	return text, nil
}

// name returns path as [Batch.Files] has it.
func (b *Batch) name(path string) string {
	if relative, err := filepath.Rel(b.root, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

func (b *Batch) problemf(name string, line int, format string, args ...any) {
	b.Problems = append(b.Problems, Problem{Path: name, Line: line, Reason: fmt.Sprintf(format, args...)})
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
