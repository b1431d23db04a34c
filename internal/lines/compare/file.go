package compare

import (
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// A File is one version of a path. One that does not exist has no ID and no lines.
type File struct {
	Path, ID string
	Size     int64
	Lines    []string
	// Opaque is set if it is binary, too large or not to be had, and so has no lines.
	Opaque bool
	// These are made on first use.
	code    []string
	blocks  *outline
	keys    []uint64
	prints  map[string]int
	product int
}

// NewFile splits a blob into lines.
func NewFile(path string, blob gitx.Object) *File {
	lines, isText := history.Lines(blob)
	return &File{Path: path, ID: blob.ID, Size: blob.Size, Lines: lines, Opaque: !isText}
}

// Code returns a line without its comments.
func (f *File) Code(line int) string {
	if f.code == nil {
		f.code = syntaxOf(f.Path).strip(f.Lines)
	}
	return f.code[line-1]
}

// Keys returns the [source.Key] of each line.
func (f *File) Keys() []uint64 {
	if f.keys == nil {
		f.keys = source.Keys(f.Lines)
	}
	return f.keys
}

// Prints counts the lines by their [source.Print].
func (f *File) Prints() map[string]int {
	if f.prints == nil {
		f.prints = make(map[string]int, len(f.Lines))
		for _, key := range f.Keys() {
			f.prints[source.Print(key)]++
		}
	}
	return f.prints
}

func (f *File) outline() *outline {
	if f.blocks == nil {
		f.blocks = newOutline(f.Lines)
	}
	return f.blocks
}

// IsComment reports whether a line holds a comment and nothing else.
func (f *File) IsComment(line int) bool {
	return source.IsBlank(f.Code(line)) && !source.IsBlank(f.Lines[line-1])
}

// Weight says how much a line tells of a decision that covers it.
type Weight uint8

// The weights, from least to most.
const (
	// Blank lines tell nothing, and Common ones, such as a brace, could stand anywhere.
	Blank Weight = iota
	Common
	// Supporting lines go along with code: comments, imports and documents.
	Supporting
	// Testing lines are the code of tests.
	Testing
	Essential
)

// Weight returns the weight of a line.
func (f *File) Weight(line int) Weight {
	text := f.Lines[line-1]
	switch {
	case source.IsBlank(text):
		return Blank
	case !saysSomething(text):
		return Common
	case !source.IsDistinctive(f.Code(line)) || roleOf(f.Path) == prose || isImport(text):
		return Supporting
	case roleOf(f.Path) == test || line > f.productLines():
		return Testing
	}
	return Essential
}

// isImport knows the forms that [source.IsDistinctive] does not.
func isImport(text string) bool {
	return strings.HasPrefix(text, "extern crate ") || strings.Contains(text, "= require(") && text[0] != ' ' && text[0] != '\t'
}

// productLines counts the lines before the module of tests that ends a file in Rust.
func (f *File) productLines() int {
	if !strings.HasSuffix(f.Path, ".rs") || len(f.Lines) == 0 {
		return len(f.Lines)
	}
	if f.product == 0 {
		f.product = len(f.Lines)
		for i, line := range f.Lines[1:] {
			if strings.HasPrefix(line, "mod ") && strings.HasSuffix(line, "{") && f.Lines[i] == "#[cfg(test)]" {
				f.product = i + 1
				break
			}
		}
	}
	return f.product
}
