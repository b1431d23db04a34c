package gitx

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing/format/config"
)

// Config maps keys, spelled as "git config --list" prints them (section and
// name in lower case), to their values in the order in which git reads them.
type Config map[string][]string

// Config reads the configuration of every scope. It holds only the sections
// that git-why uses, and so none of those that keep credentials.
func (r *Repo) Config(ctx context.Context) (Config, error) {
	m, ok := memo{}, false
	if r.GitDir != "" {
		m, ok = recall(r.GitDir)
	}
	if !ok {
		var err error
		if m.entries, err = r.askConfig(ctx); err != nil {
			return nil, err
		}
	}
	c := Config{}
	for _, entry := range m.entries {
		key, value, hasValue := strings.Cut(entry, "\n")
		if !hasValue {
			value = "true"
		}
		if isUsed(key) {
			c[key] = append(c[key], value)
		}
	}
	return c, nil
}

func (r *Repo) askConfig(ctx context.Context) (entries []string, err error) {
	asked := time.Now()
	out, err := r.Run(ctx, "config", "--list", "--show-origin", "-z")
	if err != nil {
		return nil, err
	}
	var origins []string
	for fields := strings.Split(string(out), "\x00"); len(fields) > 2; fields = fields[2:] {
		if file, ok := strings.CutPrefix(fields[0], "file:"); ok && !slices.Contains(origins, absolute(r.Root, file)) {
			origins = append(origins, absolute(r.Root, file))
		}
		entries = append(entries, fields[1])
	}
	if r.GitDir != "" {
		r.remember(asked, origins, entries)
	}
	return entries, nil
}

func isUsed(key string) bool {
	switch section, _, _ := strings.Cut(key, "."); section {
	case "blame", "branch", "color", "commit", "committer", "core", "diff", "extensions", "hook", "i18n", "notes", "pager", "remote", "user", "why":
		return true
	}
	return false
}

// ParseConfig reads the plain sections of a file in git's configuration
// syntax. It follows no includes.
func ParseConfig(data []byte) (Config, error) {
	parsed := config.New()
	if err := config.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff")))).Decode(parsed); err != nil {
		return nil, fmt.Errorf("not in git's config syntax: %w", err)
	}
	c := Config{}
	for _, section := range parsed.Sections {
		for _, option := range section.Options {
			key := strings.ToLower(section.Name + "." + option.Key)
			c[key] = append(c[key], option.Value)
		}
	}
	return c, nil
}

// Get returns the last value of key, or "".
func (c Config) Get(key string) string {
	if values := c[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Bool reads key as git reads a boolean, and returns unset if it has no value.
func (c Config) Bool(key string, unset bool) bool {
	if len(c[key]) == 0 {
		return unset
	}
	return isTrue(c.Get(key))
}

func isTrue(value string) bool {
	return !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(value))
}
