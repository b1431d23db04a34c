package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// artifact is an entry of the list that goreleaser leaves in artifacts.json.
type artifact struct {
	Path   string `json:"path"`
	Type   string `json:"type"`
	Goos   string `json:"goos"`
	Goarch string `json:"goarch"`
}

// deliver copies the files of the release to out, and prints their paths.
func deliver(dist, staged string, platforms []platform, out string) error {
	artifacts, err := readArtifacts(dist)
	if err != nil {
		return err
	}
	extension, _ := filepath.Glob(filepath.Join(staged, "*.vsix")) // the pattern is well formed
	var files []string
	for _, p := range platforms {
		files = append(files, paths(artifacts, p, "Archive", "Linux Package")...)
	}
	last := paths(artifacts, platform{}, "Homebrew Cask", "Scoop Manifest", "Checksum")
	return copyAll(slices.Concat(files, extension, last), out)
}

func readArtifacts(dist string) (artifacts []artifact, err error) {
	data, err := os.ReadFile(filepath.Join(dist, "artifacts.json"))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &artifacts)
	return artifacts, err
}

// paths returns those of a platform's artifacts, by type and then by name.
func paths(artifacts []artifact, p platform, types ...string) (all []string) {
	for _, wanted := range types {
		var found []string
		for _, a := range artifacts {
			if a.Type == wanted && a.Goos == p.os && a.Goarch == p.arch {
				found = append(found, a.Path)
			}
		}
		slices.Sort(found)
		all = append(all, found...)
	}
	return all
}

func copyAll(files []string, out string) error {
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		path := filepath.Join(out, filepath.Base(file))
		err = writeFile(path, data)
		if err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

// writeFile also makes the folders that lead to path.
func writeFile(path string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
