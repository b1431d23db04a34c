package agent

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/textblock"
)

//go:embed instructions.md
var instructions string

const (
	// InstructionFile holds the instructions for all agents.
	InstructionFile = "AGENTS.md"
	// OverrideFile takes its place, for the agents that know it.
	OverrideFile = "AGENTS.override.md"
	// surelyRead is how much of an instruction file every agent passes on.
	surelyRead = 32 << 10
	// pointer names the file in words too, because an agent may not follow
	// the import when it starts in a subfolder.
	pointer = "Read and record decisions as the git-why section of AGENTS.md says.\n\n@AGENTS.md\n"
)

func markdownBlock() textblock.Markers {
	return textblock.Markers{Begin: "<!-- git-why:begin -->", End: "<!-- git-why:end -->"}
}

func instructionPart() Part {
	return Part{InstructionFile, "the instructions for agents", addInstructions, markdownBlock().Remove}
}

// OverridePart adds the instructions to [OverrideFile] too, where there is one.
func OverridePart(what string) Part {
	add := func(content []byte) ([]byte, error) {
		if len(content) == 0 {
			return content, nil
		}
		return addInstructions(content)
	}
	return Part{OverrideFile, what, add, markdownBlock().Remove}
}

func addInstructions(content []byte) ([]byte, error) {
	body := strings.ReplaceAll(instructions, "\r\n", "\n") // as checked out for a build on Windows
	result, err := markdownBlock().Append(content, body)
	if len(result) > surelyRead {
		return markdownBlock().Prepend(content, body)
	}
	return result, err
}

// ImportPart makes an agent's own instruction file import the shared one,
// unless the agent gets there already.
func ImportPart(t Tree, path string, reached bool) Part {
	add := func(content []byte) ([]byte, error) {
		theirs, err := markdownBlock().Remove(content)
		if err != nil || reached || t.same(path, InstructionFile) || t.same(path, OverrideFile) || importsInstructions(theirs) {
			return content, err
		}
		return markdownBlock().Append(content, pointer)
	}
	return Part{path, "the import of " + InstructionFile, add, markdownBlock().Remove}
}

func importsInstructions(content []byte) bool {
	words := strings.Fields(strings.TrimPrefix(string(content), "\ufeff"))
	return slices.Contains(words, "@"+InstructionFile) || slices.Contains(words, "@./"+InstructionFile)
}
