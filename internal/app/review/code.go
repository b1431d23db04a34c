package review

import (
	"path"
	"regexp"
	"strings"
	"sync"
)

// longestLine tells written code from generated or minified text.
const longestLine = 240

var (
	stringPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`") })
	commentPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|\s)(?://|/\*|<!--|#(?:\s|#|$)|--\s)`) })
	testPattern    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:(?:^|[/_.-])(?:tests?|specs?|testdata|fixtures?|examples?|bench(?:marks?)?)[/_.-])|Tests?\.`)
	})
	generatedPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|/)(?:dist|vendor|node_modules|third_party|\.whyline)/|\.min\.`)
	})
)

// IsCode reports whether the file at name can put an option into effect.
// Documents, data, tests and generated files mention options without doing so.
func IsCode(name string) bool {
	switch base := strings.ToLower(path.Base(name)); path.Ext(base) {
	case ".md", ".markdown", ".mdx", ".rst", ".adoc", ".jsonl", ".log", ".csv", ".tsv", ".svg", ".map", ".patch", ".diff", ".po":
		return false
	case ".txt", "":
		return strings.HasPrefix(base, "requirements") || strings.HasSuffix(base, "file") || base == "cmakelists.txt"
	}
	return !testPattern().MatchString(name) && !generatedPattern().MatchString(name)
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

// code returns lines without their comments and the sentences in their strings.
func code(lines []string) []string {
	stripped := make([]string, len(lines))
	closer := ""
	for i, line := range lines {
		if line, closer = outsideBlocks(line, closer); len(line) > longestLine {
			continue
		}
		line = stringPattern().ReplaceAllStringFunc(line, func(literal string) string {
			if strings.Count(literal, " ") > 2 {
				return `""`
			}
			return literal
		})
		if at := commentPattern().FindStringIndex(line); at != nil {
			line = line[:at[0]]
		}
		stripped[i] = line
	}
	return stripped
}

// outsideBlocks blanks a line that belongs to a block comment or a docstring.
// closer is what ends the open one, if any is open.
func outsideBlocks(line, closer string) (string, string) {
	rest := strings.TrimSpace(line)
	for _, pair := range [][2]string{{"/*", "*/"}, {`"""`, `"""`}, {"'''", "'''"}, {"<!--", "-->"}, {"<#", "#>"}} {
		if after, opens := strings.CutPrefix(rest, pair[0]); opens && closer == "" {
			rest, closer = after, pair[1]
		}
	}
	if closer == "" {
		if strings.Count(line, `"""`) == 1 {
			closer = `"""` // a long string that opens after some code
		}
		return line, closer
	}
	if _, after, closed := strings.Cut(rest, closer); closed {
		return after, ""
	}
	return "", closer
}
