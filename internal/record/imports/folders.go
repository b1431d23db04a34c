package imports

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/record/imports/adr"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// readFolder reads what the folder of a project or of its records holds.
func (b *Batch) readFolder(dir string, projectFiles []string) {
	if filepath.Base(dir) == ".whyline" {
		b.readWhylineFolder(dir)
		return
	}
	b.readWhylineFolder(filepath.Join(dir, ".whyline"))
	log := filepath.Join(dir, "decisions.md")
	text, err := readText(log)
	isLog := err == nil && (exportfile.IsOurs([]byte(text)) || isWhyline(text))
	b.readADRs(lists.Filter(b.adrPaths(dir, projectFiles), func(path string) bool { return path != log || !isLog }))
	if isLog {
		b.readIfPresent(log)
	}
}

func (b *Batch) readWhylineFolder(dir string) {
	b.readIfPresent(filepath.Join(dir, "decisions.md"))
	b.readIfPresent(filepath.Join(dir, "ledger.jsonl"))
}

// readIfPresent follows no link, which a clone could aim at a private file.
func (b *Batch) readIfPresent(path string) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return
	}
	if err := b.readFile(path); err != nil {
		b.problemf(b.name(path), 0, "skipped the file: %v", withoutPath(err))
	}
}

// adrPaths lists the documents in a folder or, for the root, wherever the project keeps its ADRs.
func (b *Batch) adrPaths(dir string, projectFiles []string) []string {
	if b.name(dir) != "." {
		return b.documentsIn(dir)
	}
	var paths []string
	for _, folder := range lists.Unique(slices.Concat(b.configuredFolders(), usualFolders(dir))) {
		paths = append(paths, b.documentsIn(folder)...)
	}
	return slices.Concat(paths, scatteredADRs(dir, projectFiles), numberedADRs(dir, projectFiles))
}

// documentsIn lists the files under dir that may be records, and not their pictures and the like.
func (b *Batch) documentsIn(dir string) []string {
	var paths []string
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // errors become problems
		switch {
		case err != nil:
			b.problemf(b.name(path), 0, "skipped the folder: %v", withoutPath(err))
		case entry.IsDir() && path != dir && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.IsDir() && isDocument(entry.Name()):
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func isDocument(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".txt", ".org", ".asc", ".tex", ".typ", ".textile", ".wiki", ".html", ".htm", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".ipynb":
		return true
	case "", ".yml", ".yaml", ".toml", ".json":
		return adr.Number(name) != ""
	}
	return outline.Reads(name)
}
