package compare

import (
	"path"
	"strings"
)

// A role is what a file is for, as far as its path tells.
type role int

const (
	product role = iota
	test
	prose
)

func roleOf(name string) role {
	switch {
	case isProse(name):
		return prose
	case isTest(name):
		return test
	}
	return product
}

// IsProduct reports whether the file at name is neither a test nor a document.
func IsProduct(name string) bool { return roleOf(name) == product }

// IsBuilt reports whether the file at name is a script or a style sheet that a build has written.
func IsBuilt(name string) bool {
	isOutput := strings.Contains("/"+name, "/dist/") || strings.Contains(path.Base(name), ".min.")
	return isOutput && hasWord(".js .mjs .cjs .ts .css .map", path.Ext(name))
}

// IsRegenerated reports whether the file at name is one that a program writes
// anew: a package manager's lock file, or a test's snapshot.
func IsRegenerated(name string) bool {
	switch base := path.Base(name); base {
	case "go.sum", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json":
		return true
	default:
		return path.Ext(base) == ".lock" || path.Ext(base) == ".snap"
	}
}

// IsGenerated reports whether the file at name is built or regenerated.
func IsGenerated(name string) bool { return IsBuilt(name) || IsRegenerated(name) }

// mayMove reports whether lines that leave one file and appear in another have
// moved. Code that reappears only in a test or a document is gone.
func mayMove(from, to string) bool { return roleOf(from) != product || roleOf(to) == product }

// mayRename reports whether one file can be another renamed. Code becomes a test
// only under the name that it had, as when folders are rearranged.
func mayRename(from, to string) bool {
	return roleOf(from) != product || roleOf(to) != test || path.Base(from) == path.Base(to)
}

func isProse(name string) bool {
	base := strings.ToLower(path.Base(name))
	switch path.Ext(base) {
	case ".md", ".markdown", ".mdx", ".rst", ".adoc", ".asciidoc", ".org", ".rdoc":
		return true
	case ".txt", "":
		stem := strings.TrimSuffix(base, ".txt")
		return hasWord("readme changelog changes history news license notice authors todo", stem) || hasWord("doc docs documentation", strings.ToLower(path.Dir(name)))
	}
	return false
}

func isTest(name string) bool {
	folders, base := path.Split(name)
	for folder := range strings.SplitSeq(folders, "/") {
		if hasWord("test tests t spec specs testdata fixtures __tests__", strings.ToLower(folder)) || hasTestSuffix(folder) {
			return true
		}
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	return strings.HasPrefix(stem, "test_") || hasWord("test tests conftest", stem) || hasTestSuffix(stem)
}

func hasTestSuffix(stem string) bool {
	for _, suffix := range []string{"_test", "_tests", "_spec", ".test", ".spec", "-test", "Test", "Tests"} {
		if strings.HasSuffix(stem, suffix) {
			return true
		}
	}
	return false
}

// hasWord reports whether word is one of those in list, which spaces part.
func hasWord(list, word string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if item == word {
			return true
		}
	}
	return false
}
