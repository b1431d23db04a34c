package review

import (
	"path"
	"strings"

	"github.com/gitwhy/git-why/internal/text/pattern"

	"github.com/gitwhy/git-why/internal/lines/compare"
)

// longestLine tells written code from generated or minified text.
const longestLine = 240

// noCodePattern matches the paths of examples, benchmarks, and code from elsewhere.
var noCodePattern = pattern.Lazy(`(?i:(?:^|[/_.-])(?:fixtures?|examples?|bench(?:marks?)?)[/_.-])|(?:^|/)(?:dist|vendor|node_modules|third_party|\.whyline)/`)

// isCode reports whether the file at name can put an option into effect.
// Documents, data, tests and generated files mention options without doing so.
func isCode(name string) bool {
	switch base := strings.ToLower(path.Base(name)); path.Ext(base) {
	case ".jsonl", ".log", ".csv", ".tsv", ".svg", ".map", ".patch", ".diff", ".po":
		return false
	case ".txt", "":
		return strings.HasPrefix(base, "requirements") || strings.HasSuffix(base, "file") || base == "cmakelists.txt"
	}
	return compare.IsProduct(name) && !compare.IsBuilt(name) && !noCodePattern().MatchString(name)
}

// code returns a line without its comments and the sentences in its strings.
func code(f *compare.File, line int) string {
	if len(f.Lines[line-1]) > longestLine {
		return ""
	}
	var text strings.Builder
	for _, t := range f.Terms(line, line) {
		if t.Kind != compare.Word {
			text.WriteString(t.Text + " ")
		}
	}
	return text.String()
}
