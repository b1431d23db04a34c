package peers

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// maxReason is the limit of a field, in characters.
const maxReason = 4000

// section is the message of one commit: the whole of an ordinary message, or
// one of those that a squash has strung together.
type section struct {
	subject string
	prose   []string
	blocks  []block
}

func (s *section) reason() string { return textfile.Shorten(strings.Join(s.prose, " "), maxReason) }

func sections(message string) []*section {
	all := paragraphs(message)
	if len(all) == 0 {
		return nil
	}
	found := []*section{{subject: flatten(all[0])}}
	squashed := slices.ContainsFunc(all, isLogHeader)
	for i := 1; i < len(all); i++ {
		lines, s := all[i], found[len(found)-1]
		if squashed {
			lines = outdent(lines)
		}
		b, isBlock := parseBlock(lines)
		id, _ := b.id()
		switch isLast := i == len(all)-1; {
		case id != "", isLast && b.source() != "":
			s.blocks = append(s.blocks, b)
		case isLast && isBlock, lines[0] == "---------":
		case isLogHeader(lines) && !isLast:
			i++
			found = append(found, &section{subject: flatten(all[i])})
		case len(lines) == 1 && strings.HasPrefix(lines[0], "* ") && (i == 1 || len(found) > 1):
			found = append(found, &section{subject: decision.Clean(lines[0][2:])})
		default:
			s.prose = append(s.prose, flatten(lines))
		}
	}
	return found
}

// opening returns the first section of a commit's message.
func opening(subject, body string) *section {
	s := &section{}
	if all := sections(subject + "\n\n" + body); all != nil {
		s = all[0]
	}
	return s
}

// isLogHeader recognises what "git merge --squash" puts before each message.
func isLogHeader(lines []string) bool {
	return len(lines) >= 3 && strings.HasPrefix(lines[0], "commit ") && strings.HasPrefix(lines[len(lines)-1], "Date: ")
}

func outdent(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = strings.TrimPrefix(line, "    ")
	}
	return out
}

func flatten(lines []string) string { return decision.Clean(strings.Join(lines, " ")) }

// paragraphs splits text at blank lines, and drops line ends and a BOM.
func paragraphs(text string) [][]string {
	var all [][]string
	var lines []string
	for line := range strings.SplitSeq(strings.TrimPrefix(text, "\ufeff")+"\n", "\n") {
		if line = strings.TrimRight(line, " \t\r"); line != "" {
			lines = append(lines, line)
		} else if lines != nil {
			all, lines = append(all, lines), nil
		}
	}
	return all
}
