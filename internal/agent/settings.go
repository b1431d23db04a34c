package agents

import (
	"slices"
	"strconv"

	"github.com/gitwhy/git-why/internal/text/jsonedit"
)

// serverName is what the agents call our MCP server.
const serverName = "git-why"

// allowedCommands may run unasked, and outside Codex's sandbox. None of them
// starts a program, reaches the network or writes to a path of the caller's choice.
func allowedCommands() []string {
	return []string{"note", "brief", "explain", "blame", "log", "show", "search", "status"}
}

// setting is one thing that git-why keeps in a JSON file.
type setting struct {
	add, remove func(*jsonedit.Document) error
}

func jsonPart(path, what string, settings ...setting) part {
	var adds, removes []func(*jsonedit.Document) error
	for _, s := range settings {
		adds, removes = append(adds, s.add), append(removes, s.remove)
	}
	slices.Reverse(removes)
	return part{path, what, rewriteJSON(adds), rewriteJSON(removes)}
}

func rewriteJSON(steps []func(*jsonedit.Document) error) rewrite {
	return func(content []byte) ([]byte, error) {
		d, err := jsonedit.Parse(content)
		for i := 0; err == nil && i < len(steps); i++ {
			err = steps[i](d)
		}
		return d.Bytes(), err
	}
}

// settings returns the file that holds an agent's hooks; empty if it cannot be read.
func (t tree) settings(agent string) *jsonedit.Document {
	if _, content, err := t.read(hookFile(agent)); err == nil {
		if d, err := jsonedit.Parse(content); err == nil {
			return d
		}
	}
	return new(jsonedit.Document)
}

// mcpServer registers the server, with more members if any are given. An entry
// of that name that starts something else is the user's.
func mcpServer(more string) setting {
	path := jsonedit.Path{"mcpServers", serverName}
	return setting{
		add: func(d *jsonedit.Document) error {
			return d.Add(path, `{"command": "git", "args": ["why", "mcp"]`+more+`}`)
		},
		remove: func(d *jsonedit.Document) error {
			if !slices.Equal(jsonedit.Get[[]string](d, append(path, "args")), []string{"why", "mcp"}) {
				return nil
			}
			return d.Delete(path)
		},
	}
}

func claudeRules() setting {
	path, rules := jsonedit.Path{"permissions", "allow"}, []string{"mcp__" + serverName}
	for _, command := range allowedCommands() {
		rules = append(rules, "Bash(git why "+command+" *)")
	}
	return setting{
		add: func(d *jsonedit.Document) (err error) {
			for _, rule := range rules {
				if err == nil && !slices.Contains(stringsAt(d, path), rule) {
					err = d.Append(path, strconv.Quote(rule))
				}
			}
			return err
		},
		remove: func(d *jsonedit.Document) (err error) {
			for i, rule := range slices.Backward(stringsAt(d, path)) {
				if err == nil && slices.Contains(rules, rule) {
					err = d.Delete(element(path, i))
				}
			}
			return err
		},
	}
}

// stringsAt lists an array's elements, with "" for each that is not a string.
func stringsAt(d *jsonedit.Document, path jsonedit.Path) []string {
	all := make([]string, d.Len(path))
	for i := range all {
		all[i] = jsonedit.Get[string](d, element(path, i))
	}
	return all
}

func element(array jsonedit.Path, index int, more ...string) jsonedit.Path {
	return slices.Concat(array, []string{strconv.Itoa(index)}, more)
}
