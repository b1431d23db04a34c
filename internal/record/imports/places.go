package imports

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gitwhy/git-why/internal/record/imports/adr"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	adrFolderPattern          = pattern.Lazy(`(?i)^(?:[a-z\d]+[-_ ]){0,2}(?:adrs?|decisions|decisions?[-_ ]?(?:records?|logs?))$|^(?:architecture|design)[-_ ]?decisions?$`)
	docsFolderPattern         = pattern.Lazy(`(?i)^(?:docs?|documentation)$`)
	architectureFolderPattern = pattern.Lazy(`(?i)^architecture$`)
	// foreignFolderPattern matches the folders whose records are samples, or another project's.
	foreignFolderPattern = pattern.Lazy(`(?i)^(?:\..*|node_modules|vendor|third[-_]?party|external|deps|(?:.*[-_])?(?:tests?|fixtures?|examples?|samples?|templates?)_*|testdata|versioned_docs|i18n)$`)
	adrNamePattern       = pattern.Lazy(`(?i)(?:^|[-_])adr[-_ ]?\d|^dr[-_ ]?\d{3}`)
	serialNamePattern    = pattern.Lazy(`^0\d{2,4}[-_]`)
)

// configuredFolders returns the folders that adr-tools and log4brains are told to use.
func (b *Batch) configuredFolders() []string {
	var folders []string
	if text, err := readText(filepath.Join(b.root, ".adr-dir")); err == nil {
		folders = append(folders, strings.TrimSpace(text))
	}
	folders = lists.Filter(append(folders, b.log4brainsFolders()...), filepath.IsLocal)
	return lists.Map(folders, func(folder string) string { return filepath.Join(b.root, folder) })
}

func (b *Batch) log4brainsFolders() []string {
	const name = ".log4brains.yml"
	type part struct {
		Folder   string `yaml:"adrFolder"`
		Packages []part
	}
	var config struct{ Project part }
	text, err := readText(filepath.Join(b.root, name))
	if err == nil && yaml.Unmarshal([]byte(text), &config) != nil {
		b.problemf(name, 0, "skipped the file: it is not a valid configuration: mend it, or name the folders to import")
	}
	return lists.Map(append([]part{config.Project}, config.Project.Packages...), func(p part) string { return p.Folder })
}

// usualFolders lists the folders of ADRs at the root and in its documentation.
func usualFolders(root string) []string {
	var folders []string
	for _, parent := range append([]string{root}, foldersIn(root, docsFolderPattern())...) {
		for _, topic := range append([]string{parent}, foldersIn(parent, architectureFolderPattern())...) {
			folders = append(folders, foldersIn(topic, adrFolderPattern())...)
		}
	}
	return folders
}

func foldersIn(dir string, name *regexp.Regexp) []string {
	var found []string
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed holds nothing to find
	for _, e := range entries {
		if e.IsDir() && name.MatchString(e.Name()) {
			found = append(found, filepath.Join(dir, e.Name()))
		}
	}
	return found
}

// scatteredADRs picks from a project's files those whose name or folder says
// "ADR". A folder with no more than an index, as beside code, does not count.
func scatteredADRs(root string, projectFiles []string) []string {
	names := lists.Filter(projectFiles, func(name string) bool { return isDocument(name) && isPlacedAsADR(name) })
	hasRecord := map[string]bool{}
	for _, name := range names {
		hasRecord[path.Dir(name)] = hasRecord[path.Dir(name)] || outline.Reads(name) && !adr.IsIndex(name)
	}
	names = lists.Filter(names, func(name string) bool { return hasRecord[path.Dir(name)] })
	return lists.Filter(lists.Map(names, func(name string) string { return filepath.Join(root, name) }), Exists)
}

// numberedADRs picks the numbered files of each folder in which one is plainly a record.
func numberedADRs(root string, projectFiles []string) (paths []string) {
	const mostTried = 3
	byFolder := map[string][]string{}
	for _, name := range projectFiles {
		if outline.Reads(name) && adr.Number(name) != "" && !isForeign(name) {
			byFolder[path.Dir(name)] = append(byFolder[path.Dir(name)], filepath.Join(root, name))
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		if files := lists.Filter(byFolder[folder], Exists); slices.ContainsFunc(files[:min(len(files), mostTried)], isPlainlyADR) {
			paths = append(paths, files...)
		}
	}
	return paths
}

func isPlainlyADR(file string) bool {
	name := filepath.Base(file)
	text, err := readADRText(file, name)
	return err == nil && adr.IsPlainly(adr.File{Name: name, Text: text})
}

func isForeign(name string) bool {
	folders := strings.Split(name, "/")
	return slices.ContainsFunc(folders[:len(folders)-1], foreignFolderPattern().MatchString)
}

func isPlacedAsADR(name string) bool {
	folders := strings.Split(name, "/")
	folders, file := folders[:len(folders)-1], folders[len(folders)-1]
	if isForeign(name) {
		return false
	}
	isInSeries := serialNamePattern().MatchString(file) && (len(folders) == 0 || architectureFolderPattern().MatchString(folders[len(folders)-1]))
	return isInSeries || adrNamePattern().MatchString(file) || slices.ContainsFunc(folders, adrFolderPattern().MatchString)
}

// Exists reports whether there is a file at path, which one that git tracks need not be.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
