package outline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

// frontPattern lets a comment, such as a licence, stand above the front matter.
var frontPattern = pattern.Lazy(`(?s)^\s*(?:<!--[^>]*-->\s*)*(---|\+\+\+)[ \t]*\n(.*?\n)??(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n|$)`)

// cutFrontMatter returns the entries of YAML or TOML front matter as "key: value".
func cutFrontMatter(text string) (entries []string, body string) {
	m := frontPattern().FindStringSubmatch(text)
	if m == nil {
		return nil, text
	}
	decode := decodeYAML
	if m[1] == "+++" {
		decode = decodeTOML
	}
	entries, err := decode(m[2])
	if err != nil {
		entries = looseEntries(m[2])
	}
	return entries, text[len(m[0]):]
}

// looseEntries reads front matter that is not valid, as with a colon in a bare title.
func looseEntries(front string) []string {
	var entries []string
	for line := range strings.Lines(front) {
		if at := strings.IndexAny(line, ":="); at > 0 {
			entries = append(entries, line[:at]+": "+strings.Trim(line[at+1:], "\"' \n"))
		}
	}
	return entries
}

// decodeYAML goes by nodes, which keep a date or "0010" as it was typed.
func decodeYAML(front string) ([]string, error) {
	var root yaml.Node
	err := yaml.Unmarshal([]byte(front), &root)
	if err != nil || len(root.Content) == 0 {
		return nil, err
	}
	return yamlEntries(root.Content[0]), nil
}

func yamlEntries(mapping *yaml.Node) []string {
	var entries []string
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i], mapping.Content[i+1]
		if value.Kind == yaml.MappingNode && value.Style != yaml.FlowStyle {
			entries = append(entries, yamlEntries(value)...)
		} else {
			entries = append(entries, key.Value+": "+yamlText(value))
		}
	}
	return entries
}

func yamlText(n *yaml.Node) string {
	var parts []string
	for _, child := range n.Content {
		parts = append(parts, yamlText(child))
	}
	if n.Kind == yaml.MappingNode && n.Style == yaml.FlowStyle {
		return "{" + strings.Join(parts, " ") + "}" // a template's placeholder
	}
	return strings.Join(strings.Fields(n.Value+strings.Join(parts, ", ")), " ")
}

func decodeTOML(front string) ([]string, error) {
	var table map[string]any
	err := toml.Unmarshal([]byte(front), &table)
	return tomlEntries(table), err
}

func tomlEntries(table map[string]any) []string {
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if inner, ok := table[key].(map[string]any); ok {
			entries = append(entries, tomlEntries(inner)...)
		} else {
			entries = append(entries, key+": "+tomlText(table[key]))
		}
	}
	return entries
}

func tomlText(value any) string {
	switch value := value.(type) {
	case []any:
		return strings.Join(lists.Map(value, tomlText), ", ")
	case time.Time:
		return value.Format(time.RFC3339)
	}
	return fmt.Sprint(value)
}
