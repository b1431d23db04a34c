package agent

import (
	"bytes"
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
	// heading opens our section. It is the title of a file that was made for it.
	heading = "# Decisions (git-why)\n\n"
)

func markdownBlock() textblock.Markers {
	return textblock.Markers{Begin: "<!-- git-why:begin -->", End: "<!-- git-why:end -->"}
}

func instructionPart() Part {
	return markdownPart(InstructionFile, "the instructions for agents", addInstructions)
}

func markdownPart(path, what string, add Rewrite) Part {
	return Part{Path: path, What: what, Add: add, Remove: markdownBlock().Remove}
}

// MissingInstructions returns the instructions, unless the work tree has them.
func MissingInstructions(t Tree) string {
	_, content, _ := t.read(InstructionFile) // the agent cannot read it either
	if bytes.Contains(content, []byte(markdownBlock().Begin)) {
		return ""
	}
	return heading + instructionText()
}

func instructionText() string {
	return strings.ReplaceAll(instructions, "\r\n", "\n") // as checked out for a build on Windows
}

// section returns text as the body of our block in content. The blank lines
// around it, and the level of its heading, are what Markdown's formatters and
// linters ask for.
func section(content []byte, text string) string {
	theirs, _ := markdownBlock().Remove(content) // adding the block reports the error
	isTitle := len(bytes.TrimSpace(theirs)) == 0 || bytes.Contains(content, []byte("\n"+strings.TrimSpace(heading)))
	if isTitle {
		return "\n" + heading + text + "\n"
	}
	return "\n#" + heading + text + "\n"
}

// OverridePart adds the instructions to [OverrideFile] too, where there is one.
func OverridePart(what string) Part {
	add := func(content []byte) ([]byte, error) {
		if len(content) == 0 {
			return content, nil
		}
		return addInstructions(content)
	}
	return markdownPart(OverrideFile, what, add)
}

func addInstructions(content []byte) ([]byte, error) {
	body := section(content, instructionText())
	result, err := markdownBlock().Append(content, body)
	if len(result) > surelyRead {
		return markdownBlock().Prepend(content, body)
	}
	return result, err
}

// ImportPart makes an agent's own instruction file import the shared one,
// unless the agent reads that already.
func ImportPart(t Tree, path string, reached bool) Part {
	add := func(content []byte) ([]byte, error) {
		theirs, err := markdownBlock().Remove(content)
		if err != nil || reached || t.same(path, InstructionFile) || t.same(path, OverrideFile) || importsInstructions(theirs) {
			return content, err
		}
		return markdownBlock().Append(content, section(content, pointer))
	}
	return markdownPart(path, "the import of "+InstructionFile, add)
}

func importsInstructions(content []byte) bool {
	words := strings.Fields(strings.TrimPrefix(string(content), "\ufeff"))
	return slices.Contains(words, "@"+InstructionFile) || slices.Contains(words, "@./"+InstructionFile)
}
