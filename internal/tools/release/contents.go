package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	docDir = "share/doc/git-why"
	manDir = "share/man/man1"
	zshDir = "share/zsh/site-functions"
)

// file is an artifact, or a member of one.
type file struct {
	// name has slashes.
	name       string
	data       []byte
	executable bool
}

// under returns files with dir before their names.
func under(dir string, files []file) []file {
	moved := slices.Clone(files)
	for i := range moved {
		moved[i].name = dir + "/" + moved[i].name
	}
	return moved
}

// sharedFiles gathers the documents, and has program generate the man pages, in
// the folder scratch, and the completions.
func sharedFiles(program, scratch string) ([]file, error) {
	if _, err := output(nil, program, "man", "--install", "--dir", scratch); err != nil {
		return nil, err
	}
	files, err := completions(program)
	for _, source := range [][2]string{
		{filepath.Join(scratch, "man1", "*.1"), manDir},
		{"LICENSE", docDir},
		{"README.md", docDir},
		{filepath.Join("docs", "*.*"), docDir + "/docs"},
	} {
		if err != nil {
			break
		}
		var found []file
		found, err = readFiles(source[0])
		files = append(files, under(source[1], found)...)
	}
	return files, err
}

// completions returns the scripts under the names by which shells load them.
func completions(program string) (files []file, err error) {
	for _, shell := range [][2]string{
		{"bash", "share/bash-completion/completions/git-why"},
		{"zsh", path.Join(zshDir, "_git-why")},
		{"fish", "share/fish/vendor_conf.d/git-why.fish"}, // completions are loaded by command, and ours is for "git" too
	} {
		script, err := output(nil, program, "completion", shell[0])
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: shell[1], data: script})
	}
	return files, nil
}

// readFiles returns the files that match pattern, of which there must be one.
func readFiles(pattern string) ([]file, error) {
	paths, _ := filepath.Glob(pattern) // a malformed pattern matches nothing
	if len(paths) == 0 {
		return nil, fmt.Errorf("no file matches %q", pattern)
	}
	files := make([]file, len(paths))
	for i, p := range paths {
		data, err := os.ReadFile(p)
		if err != nil {
			return nil, err
		}
		files[i] = file{name: filepath.Base(p), data: data}
	}
	return files, nil
}

// thirdPartyNotices joins the licences of the code that is linked in, which
// ask to be shipped with it.
func thirdPartyNotices(goos, arch string) (file, error) {
	const format = `{{if eq .ImportPath "runtime"}}Go {{.Root}}{{else if not (or .Standard .Module.Main)}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	out, err := output(buildEnv(goos, arch), "go", "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return file{}, err
	}
	notices := file{name: docDir + "/THIRD-PARTY-LICENSES"}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(out)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		licences, err := readFiles(filepath.Join(dir, "[LC][IO][CP][EY]*")) // LICENSE, LICENCE or COPYING
		if err != nil {
			return file{}, fmt.Errorf("finding the licence of %s: %w", module, err)
		}
		for _, licence := range licences {
			notices.data = fmt.Appendf(notices.data, "==== %s ====\n\n%s\n", module, licence.data)
		}
	}
	return notices, nil
}
