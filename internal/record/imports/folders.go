package imports

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// source is a file's name and text.
type source struct{ name, text string }

// readFolder reads what the folder of a project or of its records holds.
func (b *Batch) readFolder(dir string) {
	if filepath.Base(dir) == ".whyline" {
		b.readWhylineFolder(dir)
		return
	}
	b.readWhylineFolder(filepath.Join(dir, ".whyline"))
	if b.name(dir) != "." {
		b.readADRFolder(dir)
	} else {
		for _, folder := range adrFolders(dir) {
			b.readADRFolder(folder)
		}
	}
	log := filepath.Join(dir, "decisions.md")
	if text, err := readText(log); err == nil && (exportfile.IsOurs([]byte(text)) || isWhyline(text)) {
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

// adrFolders lists where the project at root may keep its ADRs.
func adrFolders(root string) []string {
	var folders []string
	if text, err := readText(filepath.Join(root, ".adr-dir")); err == nil && filepath.IsLocal(strings.TrimSpace(text)) {
		folders = append(folders, filepath.Join(root, strings.TrimSpace(text)))
	}
	for _, parent := range folderNamed(root, "", "doc", "docs", "documentation") {
		for _, topic := range folderNamed(parent, "", "architecture") {
			folders = append(folders, folderNamed(topic, "adr", "adrs", "decisions", "decision-records", "architecture-decisions")...)
		}
	}
	return folders
}

// folderNamed returns the folders in dir with one of names, in any letter
// case. The empty name stands for dir itself.
func folderNamed(dir string, names ...string) []string {
	var found []string
	if slices.Contains(names, "") {
		found = append(found, dir)
	}
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed holds nothing to find
	for _, e := range entries {
		if e.IsDir() && slices.Contains(names, strings.ToLower(e.Name())) {
			found = append(found, filepath.Join(dir, e.Name()))
		}
	}
	return found
}

func (b *Batch) readADRFolder(dir string) {
	var sources []source
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // errors become problems
		var text string
		switch name := b.name(path); {
		case err != nil:
		case entry.IsDir() && path != dir && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.Type().IsRegular() && mayBeADR(entry.Name()) && !slices.Contains(b.Files, name):
			if text, err = readText(path); err == nil {
				sources = append(sources, source{name, text})
			}
		}
		if err != nil {
			b.problemf(b.name(path), 0, "skipped the file: %v", withoutPath(err))
		}
		return nil
	})
	before := len(b.Items)
	b.readADRs(sources)
	for _, item := range b.Items[before:] {
		b.Files = append(b.Files, item.Path)
	}
}

// mayBeADR rules out the index and the template that such folders have.
func mayBeADR(name string) bool {
	name = strings.ToLower(name)
	extension := filepath.Ext(name)
	stem := strings.TrimLeft(strings.TrimSuffix(name, extension), "0x_-")
	isTemplate := stem == "template" || strings.HasPrefix(stem, "adr-template")
	return (extension == ".md" || extension == ".markdown" || extension == ".mdx") &&
		!isTemplate && stem != "readme" && stem != "index" && name != "decisions.md"
}
