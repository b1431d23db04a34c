package gitx

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"
)

// Config maps keys, spelled as "git config --list" prints them (section and
// name in lower case), to their values in the order in which git reads them.
type Config map[string][]string

// Config reads the configuration of every scope.
func (r *Repo) Config(ctx context.Context) (Config, error) {
	out, err := r.Run(ctx, "config", "--list", "-z")
	if err != nil {
		return nil, err
	}
	c := Config{}
	for item := range strings.SplitSeq(strings.TrimSuffix(string(out), "\x00"), "\x00") {
		key, value, hasValue := strings.Cut(item, "\n")
		if !hasValue {
			value = "true"
		}
		c[key] = append(c[key], value)
	}
	return c, nil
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
	return !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(c.Get(key)))
}
