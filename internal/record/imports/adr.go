package imports

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports/adr"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// adrID must never change, or a second import would add everything again.
func adrID(name string) string { return decision.DeriveID("adr "+name, time.Unix(0, 0)) }

// readADRFile reports whether a file that was asked for by name is a record, however faulty.
func (b *Batch) readADRFile(name, text string) bool {
	if !b.isResolved(name, text) {
		return true
	}
	r := adr.Read([]adr.File{{Name: name, Text: text}})[0]
	if errors.Is(r.Err, adr.ErrNoDecision) && adr.Number(name) == "" {
		return false
	}
	b.addADR(r)
	return true
}

// readADRs reads files together, since they may name each other. Each becomes
// an item or a problem.
func (b *Batch) readADRs(paths []string) {
	var files []adr.File
	for _, path := range lists.Unique(paths) {
		name := b.name(path)
		text, err := readADRText(path, name)
		if err != nil {
			b.skipADR(name, "skipped the file: "+withoutPath(err).Error())
		} else if b.isResolved(name, text) {
			files = append(files, adr.File{Name: name, Text: text})
		}
	}
	for _, r := range adr.Read(files) {
		b.addADR(r)
		if r.Err == nil {
			b.Files = append(b.Files, r.Name)
		}
	}
}

// readADRText follows no link, which a clone could aim at a private file.
func readADRText(path, name string) (string, error) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is a link: name it to import what it points to")
	case adr.IsTemplate(name):
		return "", adr.ErrTemplate
	case adr.IsIndex(name), strings.EqualFold(filepath.Base(name), "decisions.md"):
		return "", errors.New("it is an index")
	case !outline.Reads(name):
		return "", errors.New("it is not Markdown, reStructuredText or AsciiDoc")
	}
	return readText(path)
}

// isResolved reports a file that has conflict markers.
func (b *Batch) isResolved(name, text string) bool {
	line := conflictLine(text)
	if line > 0 {
		b.problemf(name, line, "skipped the file: it has a conflict marker: resolve the conflict and import again")
	}
	return line == 0
}

func (b *Batch) addADR(r adr.Record) {
	switch {
	case r.Err == nil:
		b.Items = append(b.Items, adrItem(r))
	case r.Title == "":
		b.skipADR(r.Name, "skipped the file: "+r.Err.Error())
	default:
		b.skipADR(r.Name, skipped(r.Title, r.Err.Error()))
	}
}

func (b *Batch) skipADR(name, reason string) {
	b.Problems = append(b.Problems, Problem{Path: name, Reason: reason, ID: adrID(name)})
}

func adrItem(r adr.Record) Item {
	item := Item{Path: r.Name, DayOnly: r.DayOnly, Doubts: r.Warnings}
	item.ID = adrID(r.Name)
	item.Body = decision.Body{
		Text: r.Title, Because: r.Because, Rejected: r.Rejected, Supersedes: lists.Map(r.Supersedes, adrID),
		Author: r.Author, Date: r.Date, Source: ADR, Extra: r.Details,
	}
	item.Files = files([]string{"."})
	if !filepath.IsAbs(r.Name) {
		item.Files = files([]string{".", r.Name})
	}
	item.SupersededBy = lists.Map(r.SupersededBy, adrID)
	item.Retired = r.Ended != "" && len(r.SupersededBy) == 0
	item.RetiredBecause = r.Ended
	return item
}
