package agent

import (
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxScript bounds the depth to which the parser can be made to recurse.
const maxScript = 256 << 10

// readScript finds the files that a shell command shows or changes, and the git
// commands in it. It goes by the text alone: what a variable holds or another
// program opens stays unseen.
func (e *Event) readScript(script, dir string) {
	if len(script) > maxScript {
		return
	}
	if file, err := syntax.NewParser().Parse(strings.NewReader(script), ""); err == nil {
		e.readStatements(file.Stmts, dir)
	}
}

// readStatements reads what one shell runs, so a change of folder ends with it.
func (e *Event) readStatements(statements []*syntax.Stmt, dir string) {
	visit := func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Subshell:
			e.readStatements(n.Stmts, dir)
			return false
		case *syntax.CmdSubst:
			e.readStatements(n.Stmts, dir)
			return false
		case *syntax.BinaryCmd:
			return !e.readExcerpt(n, dir)
		case *syntax.Redirect:
			e.readRedirect(n, dir)
		case *syntax.CallExpr:
			dir = e.readCommand(literals(n.Args), dir)
		}
		return true
	}
	for _, statement := range statements {
		syntax.Walk(statement, visit)
	}
}

// readExcerpt reads a pipe that shows some lines of one file, as in
// "nl a.go | sed -n 10,20p", and reports whether this is one.
func (e *Event) readExcerpt(pipe *syntax.BinaryCmd, dir string) bool {
	source, filter := plainCall(pipe.X), plainCall(pipe.Y)
	if pipe.Op != syntax.Pipe || len(source) == 0 || source[0] != "cat" && source[0] != "nl" {
		return false
	}
	files, lines := operands(source[1:]), shownLines(filter)
	if len(files) != 1 || lines == (Lines{}) {
		return false
	}
	e.addReads(appendAll(nil, dir, files), lines)
	return true
}

// plainCall returns the words of a simple command that has no redirection.
func plainCall(statement *syntax.Stmt) []string {
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok && len(statement.Redirs) == 0 {
		return literals(call.Args)
	}
	return nil
}

func (e *Event) readRedirect(r *syntax.Redirect, dir string) {
	switch path := literal(r.Word.Parts); {
	case strings.HasPrefix(path, "/dev/"):
	case r.Op == syntax.RdrIn:
		e.addReads(appendPath(nil, dir, path), Lines{})
	case r.Op == syntax.RdrOut, r.Op == syntax.AppOut, r.Op == syntax.RdrAll, r.Op == syntax.AppAll:
		e.Edited = appendPath(e.Edited, dir, path)
	}
}

func literals(words []*syntax.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = literal(word.Parts)
	}
	return texts
}

// literal returns a word without its quoting, or "" if only running it would tell.
func literal(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape(p.Value))
		case *syntax.SglQuoted:
			text.WriteString(p.Value)
		case *syntax.DblQuoted:
			inner := literal(p.Parts)
			if inner == "" && len(p.Parts) > 0 {
				return ""
			}
			text.WriteString(inner)
		default:
			return ""
		}
	}
	return text.String()
}

func unescape(s string) string {
	pieces := strings.Split(s, `\\`)
	for i, piece := range pieces {
		pieces[i] = strings.ReplaceAll(piece, `\`, "")
	}
	return strings.Join(pieces, `\`)
}

// appendMatches is [appendPath] for a word that may be a pattern. Brackets
// count as part of a name, as they do in the routes of web frameworks.
func appendMatches(paths []string, dir, word string) []string {
	if !strings.ContainsAny(word, "*?") {
		return appendPath(paths, dir, word)
	}
	matches, _ := filepath.Glob(resolve(dir, word)) // a malformed pattern matches nothing
	for _, match := range matches {
		paths = appendPath(paths, dir, match)
	}
	return paths
}
