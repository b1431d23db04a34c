package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// stageLicences joins the licences of the code that is linked in, which ask to
// be shipped with it.
func stageLicences(dir, _ string) error {
	conf, err := readConfig(configFile)
	if err != nil {
		return err
	}
	for _, p := range conf.platforms() {
		text, err := licences(p)
		if err != nil {
			return err
		}
		err = writeFile(filepath.Join(dir, p.target(), "THIRD-PARTY-LICENSES"), text)
		if err != nil {
			return err
		}
	}
	return nil
}

func licences(p platform) (text []byte, err error) {
	const format = `{{if eq .ImportPath "runtime"}}Go {{.Root}}{{else if not (or .Standard .Module.Main)}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	out, err := output([]string{"CGO_ENABLED=0", "GOOS=" + p.os, "GOARCH=" + p.arch}, "go", "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(out)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		own, err := licencesOf(module, dir)
		if err != nil {
			return nil, err
		}
		text = append(text, own...)
	}
	return text, nil
}

func licencesOf(module, dir string) (text []byte, err error) {
	files, _ := filepath.Glob(filepath.Join(dir, "[LC][IO][CP][EY]*")) // a malformed pattern matches nothing
	if len(files) == 0 {
		return nil, fmt.Errorf("%s has no LICENSE, LICENCE or COPYING in %s", module, dir)
	}
	for _, file := range files {
		licence, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "==== %s ====\n\n%s\n", module, licence)
	}
	return text, nil
}
