package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/text/exportfile"
	"github.com/gitwhy/git-why/internal/text/textblock"
)

const attributesFile = ".gitattributes"

func attributeMarkers() textblock.Markers {
	return textblock.Markers{Begin: "# >>> git-why", End: "# <<< git-why"}
}

// addAttributes has git merge the export by keeping both sides. The pattern is
// anchored, because a decisions.md in another folder is not ours.
func (inst *installer) addAttributes() []agent.Edit {
	if export, err := os.ReadFile(inst.repo.InTree(exportfile.Path)); err == nil && !exportfile.IsOurs(export) {
		inst.notice(`The file decisions.md is not git-why's, and is left alone. For an export: git why export --output PATH`)
		return nil
	}
	return inst.editAttributes("merge decisions.md without conflicts", func(content []byte) ([]byte, error) {
		if setsMergeOfExport(content) {
			return content, nil
		}
		return attributeMarkers().Append(content, "/decisions.md merge=union\n")
	})
}

func (inst *installer) removeAttributes() []agent.Edit {
	return inst.editAttributes("remove the merge rule for decisions.md", attributeMarkers().Remove)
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

func (inst *installer) editAttributes(summary string, rewrite func([]byte) ([]byte, error)) []agent.Edit {
	e := agent.Edit{Path: attributesFile, Summary: summary}
	path := filepath.Join(inst.repo.Git.Root, attributesFile)
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	case err == nil && !info.Mode().IsRegular():
		err = errors.New("git reads it only if it is a regular file")
	case err == nil:
		e.Before, err = os.ReadFile(path)
	}
	if err == nil {
		e.After, err = rewrite(e.Before)
	}
	if err != nil {
		inst.warn(fmt.Errorf("left %q alone: %w", attributesFile, err))
	}
	if err != nil || bytes.Equal(e.Before, e.After) {
		return nil
	}
	return []agent.Edit{e}
}
