package agent

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/jsonedit"
)

// ServerName is what the agents call our MCP server.
const ServerName = "git-why"

// AllowedCommands may run unasked, and outside a sandbox. None of them
// starts a program, reaches the network or writes to a path of the caller's choice.
func AllowedCommands() []string {
	return []string{"note", "brief", "explain", "blame", "log", "show", "search", "status"}
}

// Setting is one thing that git-why keeps in a JSON file.
type Setting struct {
	Add, Remove func(*jsonedit.Document) error
}

// JSONPart keeps settings in a JSON file.
func JSONPart(path, what string, settings ...Setting) Part {
	var adds, removes []func(*jsonedit.Document) error
	for _, s := range settings {
		adds = append(adds, s.Add)
		removes = append(removes, s.Remove)
	}
	slices.Reverse(removes)
	return Part{Path: path, What: what, Add: rewriteJSON(adds), Remove: rewriteJSON(removes)}
}

func rewriteJSON(steps []func(*jsonedit.Document) error) Rewrite {
	return func(content []byte) ([]byte, error) {
		d, err := jsonedit.Parse(content)
		for i := 0; err == nil && i < len(steps); i++ {
			err = steps[i](d)
		}
		return d.Bytes(), err
	}
}

// ServerSetting registers the server under a key, with more members if any are given.
func ServerSetting(key, more string) Setting {
	return EntrySetting(jsonedit.Path{key, ServerName}, `{"command": "git", "args": ["why", "mcp"]`+more+`}`, "args", "why", "mcp")
}

// SharedServerFile lists MCP servers for several agents.
const SharedServerFile = ".mcp.json"

// SharedServerPart registers the server there.
func SharedServerPart() Part {
	return JSONPart(SharedServerFile, "the MCP server", ServerSetting("mcpServers", ""))
}

// EntrySetting keeps an object at path. One that is there already is ours only if
// its member of this name lists just these words.
func EntrySetting(path jsonedit.Path, object, member string, words ...string) Setting {
	return Setting{
		Add: func(d *jsonedit.Document) error { return d.Add(path, object) },
		Remove: func(d *jsonedit.Document) error {
			if !slices.Equal(jsonedit.Get[[]string](d, append(path, member)), words) {
				return nil
			}
			return d.Delete(path)
		},
	}
}

// HeaderSetting keeps a member that a file must have if it has any other.
func HeaderSetting(name, value string) Setting {
	return Setting{
		Add: func(d *jsonedit.Document) error { return d.Add(jsonedit.Path{name}, value) },
		Remove: func(d *jsonedit.Document) error {
			if d.Len(nil) > 1 {
				return nil
			}
			return d.Delete(jsonedit.Path{name})
		},
	}
}

// ListSetting keeps strings in the array at path.
func ListSetting(path jsonedit.Path, values []string) Setting {
	return Setting{
		Add: func(d *jsonedit.Document) error {
			err := d.Add(path, "["+strings.Join(lists.Map(values, strconv.Quote), ", ")+"]")
			for _, value := range values {
				if err == nil && !slices.Contains(stringsAt(d, path), value) {
					err = d.Append(path, strconv.Quote(value))
				}
			}
			return err
		},
		Remove: func(d *jsonedit.Document) (err error) {
			for i, value := range slices.Backward(stringsAt(d, path)) {
				if err == nil && slices.Contains(values, value) {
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
