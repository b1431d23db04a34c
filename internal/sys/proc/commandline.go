package proc

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"
)

// On Windows a program gets its arguments as one text, which it splits itself.
// These are the most characters that a program and cmd.exe can be given.
const (
	longestCommandLine = 32766
	longestBatchLine   = 8191
)

func checkLength(line string, longest int) error {
	if length := len(utf16.Encode([]rune(line))); length > longest {
		return fmt.Errorf("its command line has %d characters, and Windows allows %d: shorten the text", length, longest)
	}
	return nil
}

func isBatch(path string) bool { return hasExtension(path, ".cmd", ".bat") }

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// batchCommandLine has cmd.exe run a batch file. Between quotes it leaves & | < >
// and ^ alone, but nothing keeps it from reading the characters that are refused here.
func batchCommandLine(file string, args []string) (string, error) {
	var words []string
	for _, arg := range append([]string{file}, args...) {
		if strings.ContainsAny(arg, "\r\n\"%!") {
			return "", fmt.Errorf(`%q is a batch file, which cannot safely be given text with a line end, '"', '%%' or '!': `+
				`put the program that it starts before it on PATH`, file)
		}
		lastBackslashes := arg[len(strings.TrimRight(arg, `\`)):]
		words = append(words, `"`+arg+lastBackslashes+`"`)
	}
	line := `cmd.exe /d /s /c "` + strings.Join(words, " ") + `"`
	return line, checkLength(line, longestBatchLine)
}

// splitCommandLine follows the C runtime: quotes group, and backslashes are
// special only before a quote.
func splitCommandLine(line string) (args []string) {
	for {
		line = strings.TrimLeft(line, " \t")
		if line == "" {
			return args
		}
		var arg string
		arg, line = firstArgument(line)
		args = append(args, arg)
	}
}

func firstArgument(line string) (arg, rest string) {
	var text strings.Builder
	for quoted := false; line != "" && (quoted || line[0] != ' ' && line[0] != '\t'); {
		backslashes := len(line) - len(strings.TrimLeft(line, `\`))
		taken := backslashes + 1
		switch {
		case !strings.HasPrefix(line[backslashes:], `"`):
			taken = max(backslashes, 1)
			text.WriteString(line[:taken])
		case backslashes%2 == 1:
			text.WriteString(line[:backslashes/2] + `"`)
		case quoted && strings.HasPrefix(line[taken:], `"`):
			text.WriteString(line[:backslashes/2] + `"`)
			taken++
		default:
			text.WriteString(line[:backslashes/2])
			quoted = !quoted
		}
		line = line[taken:]
	}
	return text.String(), line
}
