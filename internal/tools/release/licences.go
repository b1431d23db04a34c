package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// pageScripts are embedded in the program, and may hold libraries from npm.
const pageScripts = "internal/ui/site/assets/*.js"

// stageLicences joins the licences of the code that is linked in, which ask to
// be shipped with it.
func stageLicences(dir, _ string) error {
	conf, err := readConfig(configFile)
	if err != nil {
		return err
	}
	bundled, err := bundledLicences(pageScripts)
	if err != nil {
		return err
	}
	for _, p := range conf.platforms() {
		text, err := licences(p)
		if err != nil {
			return err
		}
		err = writeFile(filepath.Join(dir, p.target(), "THIRD-PARTY-LICENSES"), append(text, bundled...))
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
		text = appendLicence(text, module, licence)
	}
	return text, nil
}

// bundledLicences returns the comments that begin with "/*!", which is how
// scripts mark a notice that has to be kept.
func bundledLicences(pattern string) (text []byte, err error) {
	notice := regexp.MustCompile(`(?s)/\*!\s*(.*?)\*/`)
	scripts, _ := filepath.Glob(pattern) // the pattern is well formed
	for _, script := range scripts {
		source, err := os.ReadFile(script)
		if err != nil {
			return nil, err
		}
		for _, match := range notice.FindAllSubmatch(source, -1) {
			text = appendLicence(text, "The script of the exported web page", match[1])
		}
	}
	return text, nil
}

func appendLicence(text []byte, subject string, licence []byte) []byte {
	return fmt.Appendf(text, "==== %s ====\n\n%s\n", subject, licence)
}
