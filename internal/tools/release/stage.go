package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const mainPackage = "./cmd/git-why"

// stage fills dir with the files that goreleaser packs but cannot make:
//
//	share/      the man pages and completions, as they lie under a prefix
//	gzipped/    the man pages, as packages hold them
//	OS_ARCH/    the licences of what that platform's program contains
//	*.vsix      the extension for VS Code
func stage(dir, version string) error {
	if !filepath.IsLocal(dir) || !strings.HasPrefix(filepath.Clean(dir), scratchPrefix) {
		return fmt.Errorf("%q would be emptied; name a folder that begins with %s", dir, scratchPrefix)
	}
	err := os.RemoveAll(dir)
	if err != nil {
		return err
	}
	for _, step := range []func(dir, version string) error{stageManPages, stageCompletions, stageLicences, stageExtension} {
		err = step(dir, version)
		if err != nil {
			return err
		}
	}
	return nil
}

// gitWhy runs the checkout's program. It is compiled as in the release, so that
// the two share Go's cache.
func gitWhy(version string, args ...string) ([]byte, error) {
	run := []string{"run", "-trimpath", "-ldflags=-X main.version=" + version, mainPackage}
	return output([]string{"CGO_ENABLED=0"}, "go", append(run, args...)...)
}

func stageManPages(dir, version string) error {
	man := filepath.Join(dir, "share", "man")
	_, err := gitWhy(version, "man", "--install", "--dir", man)
	if err != nil {
		return err
	}
	pages, _ := filepath.Glob(filepath.Join(man, "man1", "*.1")) // goreleaser fails if there is none
	for _, page := range pages {
		err = compress(page, filepath.Join(dir, "gzipped", filepath.Base(page)+".gz"))
		if err != nil {
			return err
		}
	}
	return nil
}

func compress(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(data) // a buffer does not fail
	_ = w.Close()
	return writeFile(to, b.Bytes())
}

// stageCompletions writes the scripts under the names by which shells load them.
func stageCompletions(dir, version string) error {
	for shell, name := range map[string]string{
		"bash": "share/bash-completion/completions/git-why",
		"zsh":  "share/zsh/site-functions/_git-why",
		"fish": "share/fish/vendor_conf.d/git-why.fish", // completions are loaded by command, and ours is for "git" too
	} {
		script, err := gitWhy(version, "completion", shell)
		if err != nil {
			return err
		}
		err = writeFile(filepath.Join(dir, name), script)
		if err != nil {
			return err
		}
	}
	return nil
}
