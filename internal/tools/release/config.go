package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const configFile = ".goreleaser.yaml"

// config is goreleaser's configuration. It has no flag for its platforms or its
// folder, so we hand it a copy in which those two are changed.
type config struct {
	Dist   string         `yaml:"dist"`
	Builds [1]buildConfig `yaml:"builds"`
	Rest   map[string]any `yaml:",inline"`
}

type buildConfig struct {
	Targets []string       `yaml:"targets"`
	Rest    map[string]any `yaml:",inline"`
}

// platform is a system and an architecture, as Go names them.
type platform struct{ os, arch string }

func (p platform) String() string { return p.os + "/" + p.arch }

// target is goreleaser's name for p.
func (p platform) target() string { return p.os + "_" + p.arch }

func readConfig(path string) (config, error) {
	var c config
	data, err := os.ReadFile(path)
	if err != nil {
		return c, fmt.Errorf("%w; run this from the root of a checkout", err)
	}
	err = yaml.Unmarshal(data, &c)
	if err != nil {
		return c, fmt.Errorf("reading %s: %w", path, err)
	}
	return c, nil
}

func (c config) platforms() (all []platform) {
	for _, target := range c.Builds[0].Targets {
		goos, arch, _ := strings.Cut(target, "_")
		all = append(all, platform{goos, arch})
	}
	return all
}

// choose returns the platforms in a list like "linux/amd64,darwin/arm64", and
// all of them for an empty one.
func (c config) choose(list string) (chosen []platform, err error) {
	all := c.platforms()
	if list == "" {
		return all, nil
	}
	for name := range strings.SplitSeq(list, ",") {
		goos, arch, _ := strings.Cut(name, "/")
		p := platform{goos, arch}
		if !slices.Contains(all, p) {
			return nil, fmt.Errorf("unknown platform %q; choose from %s", name, join(all))
		}
		if !slices.Contains(chosen, p) {
			chosen = append(chosen, p)
		}
	}
	return chosen, nil
}

func join(platforms []platform) string {
	var names []string
	for _, p := range platforms {
		names = append(names, p.String())
	}
	return strings.Join(names, ",")
}

// writeCopy writes a configuration that builds only platforms, into dist.
func (c config) writeCopy(path string, platforms []platform, dist string) error {
	c.Dist, c.Builds[0].Targets = dist, nil
	for _, p := range platforms {
		c.Builds[0].Targets = append(c.Builds[0].Targets, p.target())
	}
	data, err := yaml.Marshal(c)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
