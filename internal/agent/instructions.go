package agents

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/jsonedit"
	"github.com/gitwhy/git-why/internal/text/textblock"
)

//go:embed instructions.md
var instructions string

const (
	instructionFile = "AGENTS.md"
	// codexReads is how much of an instruction file Codex passes on.
	codexReads = 32 << 10
	// pointer names the file in words too, because Claude Code may not follow
	// the import when it starts in a subfolder.
	pointer = "Read and record decisions as the git-why section of AGENTS.md says.\n\n@AGENTS.md\n"
)

func markdownBlock() textblock.Markers {
	return textblock.Markers{Begin: "<!-- git-why:begin -->", End: "<!-- git-why:end -->"}
}

func instructionPart() part {
	return part{instructionFile, "the instructions for agents", addInstructions, markdownBlock().Remove}
}

// overridePart serves the file that Codex reads instead, where there is one.
func overridePart() part {
	add := func(content []byte) ([]byte, error) {
		if len(content) == 0 {
			return content, nil
		}
		return addInstructions(content)
	}
	return part{"AGENTS.override.md", "the instructions for Codex", add, markdownBlock().Remove}
}

func addInstructions(content []byte) ([]byte, error) {
	body := strings.ReplaceAll(instructions, "\r\n", "\n") // as checked out for a build on Windows
	result, err := markdownBlock().Append(content, body)
	if len(result) > codexReads {
		return markdownBlock().Prepend(content, body)
	}
	return result, err
}

// pointerPart makes an agent's own instruction file import the shared one,
// unless the agent gets there already.
func pointerPart(t tree, path string, reached bool) part {
	add := func(content []byte) ([]byte, error) {
		theirs, err := markdownBlock().Remove(content)
		if err != nil || reached || t.same(path, instructionFile) || t.same(path, "AGENTS.override.md") || importsInstructions(theirs) {
			return content, err
		}
		return markdownBlock().Append(content, pointer)
	}
	return part{path, "the import of " + instructionFile, add, markdownBlock().Remove}
}

func importsInstructions(content []byte) bool {
	words := strings.Fields(strings.TrimPrefix(string(content), "\ufeff"))
	return slices.Contains(words, "@"+instructionFile) || slices.Contains(words, "@./"+instructionFile)
}

func geminiReadsInstructions(t tree) bool {
	settings, path := t.settings(Gemini), jsonedit.Path{"context", "fileName"}
	return jsonedit.Get[string](settings, path) == instructionFile ||
		slices.Contains(jsonedit.Get[[]string](settings, path), instructionFile)
}
