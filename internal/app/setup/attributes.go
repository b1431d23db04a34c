package setup

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

const attributesFile = ".gitattributes"

// addAttributes has git merge the export by keeping both sides. The pattern is
// anchored, because a decisions.md in another folder is not ours.
func (inst *installer) addAttributes() []agent.Edit {
	if export, err := disk.ReadFile(inst.repo.InTree(exportfile.Path)); err == nil && !exportfile.IsOurs(export) {
		inst.notice(`The file decisions.md is not git-why's, and is left alone. For an export: git why export --output PATH`)
		return nil
	}
	return inst.editFile(attributesFile, "merge decisions.md without conflicts", func(content []byte) ([]byte, error) {
		if setsMergeOfExport(content) {
			return content, nil
		}
		return commentMarkers().Append(content, "/decisions.md merge=union\n")
	})
}

func (inst *installer) removeAttributes() []agent.Edit {
	return inst.editFile(attributesFile, "remove the merge rule for decisions.md", commentMarkers().Remove)
}

func setsMergeOfExport(attributes []byte) bool {
	for line := range strings.Lines(strings.TrimPrefix(string(attributes), "\ufeff")) {
		words := strings.Fields(line)
		if len(words) > 1 && strings.TrimPrefix(words[0], "/") == exportfile.Path &&
			slices.ContainsFunc(words[1:], func(word string) bool { return strings.HasPrefix(word, "merge=") }) {
			return true
		}
	}
	return false
}
