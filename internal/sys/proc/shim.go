package proc

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// start is a program with its arguments and further variables.
type start struct {
	program   string
	args, env []string
}

// readShim returns what a batch file starts, if it is one that npm, pnpm or yarn
// writes for a program: it only sets variables, and hands its arguments on.
func readShim(path string) (start, bool) {
	if !isBatch(path) {
		return start{}, false
	}
	text, _ := os.ReadFile(path) // what cannot be read starts nothing
	s := shim{folder: filepath.Dir(path) + string(filepath.Separator), variables: map[string]string{}}
	return s.follow(string(text))
}

// shim follows a batch file as cmd.exe would, and gives up at anything unknown.
type shim struct {
	folder    string
	variables map[string]string
	target    start
	// In one branch of an IF, lines are skipped.
	inBranch, skipping bool
}

func (s *shim) follow(text string) (start, bool) {
	for line := range strings.Lines(simplify(text)) {
		line = strings.TrimPrefix(strings.TrimSpace(line), "@")
		if !s.skipping && strings.HasPrefix(strings.ToUpper(line), "EXIT /B") {
			break
		}
		if !s.step(line) {
			return start{}, false
		}
	}
	return s.target, s.target.program != ""
}

// simplify takes out npm's routine that finds the shim's folder, its way to
// quit at Ctrl-C, and what keeps cmd.exe from taking a file node.js for node.
func simplify(text string) string {
	return strings.NewReplacer(
		"GOTO start\n:find_dp0\nSET dp0=%~dp0\nEXIT /b\n:start\n", "", "CALL :find_dp0\n", "", "%dp0%", "%~dp0",
		"endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & ", "",
		"set PATHEXT=%PATHEXT:;.JS;=;% & ", "", "SET PATHEXT=%PATHEXT:;.JS;=;%", "",
	).Replace(strings.ReplaceAll(text, "\r", ""))
}

// step reports whether it knows the line.
func (s *shim) step(line string) bool {
	word, rest, _ := strings.Cut(line, " ")
	switch upper := strings.ToUpper(line); {
	case strings.EqualFold(word, "IF"):
		return s.branch(rest)
	case upper == ") ELSE (":
		s.skipping = !s.skipping
	case upper == ")":
		s.inBranch, s.skipping = false, false
	case s.skipping, strings.EqualFold(word, "REM"), slices.Contains([]string{"", "ECHO OFF", "SETLOCAL", "ENDLOCAL"}, upper):
	case strings.EqualFold(word, "SET"):
		return s.set(rest)
	default:
		return s.start(line)
	}
	return true
}

func (s *shim) branch(condition string) bool {
	condition, opens := strings.CutSuffix(condition, " (")
	if !opens || s.inBranch {
		return false
	}
	s.inBranch = true
	if name, ok := strings.CutPrefix(condition, "NOT DEFINED "); ok {
		s.skipping = s.variable(name) != ""
		return true
	}
	path, ok := strings.CutPrefix(condition, "EXIST ")
	path, known := s.expand(strings.Trim(path, `"`))
	_, err := os.Stat(strings.ReplaceAll(path, `\`, "/"))
	s.skipping = err != nil
	return ok && known
}

func (s *shim) set(assignment string) bool {
	name, value, ok := strings.Cut(strings.Trim(assignment, `"`), "=")
	value, known := s.expand(value)
	s.variables[strings.ToUpper(name)] = value
	return ok && known && isPlain(assignment) && !strings.Contains(name, " ")
}

func (s *shim) start(line string) bool {
	command, handsOn := strings.CutSuffix(line, " %*")
	expanded, known := s.expand(command)
	words := splitCommandLine(expanded)
	if !handsOn || !known || !isPlain(command) || len(words) == 0 || isBuiltIn(words[0]) || s.target.program != "" {
		return false
	}
	s.target = start{program: words[0], args: words[1:]}
	delete(s.variables, "_PROG") // npm's name for the program
	for _, name := range slices.Sorted(maps.Keys(s.variables)) {
		s.target.env = append(s.target.env, name+"="+s.variables[name])
	}
	return true
}

// expand knows %~dp0 and %NAME%.
func (s *shim) expand(text string) (expanded string, known bool) {
	reference := regexp.MustCompile(`%~dp0\\?|%\w+%`)
	expanded = reference.ReplaceAllStringFunc(text, func(found string) string {
		if found[1] == '~' {
			return s.folder
		}
		return s.variable(strings.Trim(found, "%"))
	})
	return expanded, !strings.Contains(reference.ReplaceAllString(text, ""), "%")
}

func (s *shim) variable(name string) string {
	if value, set := s.variables[strings.ToUpper(name)]; set {
		return value
	}
	return os.Getenv(name)
}

// isPlain reports whether cmd.exe finds no operator outside the quotes.
func isPlain(command string) bool {
	return !strings.ContainsAny(regexp.MustCompile(`"[^"]*"`).ReplaceAllString(command, ""), `&|<>^()"`)
}

func isBuiltIn(word string) bool {
	return slices.Contains([]string{"call", "echo", "for", "if", "rem", "set", "start"}, strings.ToLower(word))
}
