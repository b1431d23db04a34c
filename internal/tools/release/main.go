// Command release builds the archives and the Debian packages of git-why, with
// their checksums. Run it from the root of a checkout:
//
//	go run ./internal/tools/release [-version 1.2.3] [-only linux/amd64] [-out dist]
//
// The same commit and Go toolchain always give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const allPlatforms = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	version := flag.String("version", "", "the version to give the release (default: from the tag, or else from the commit)")
	only := flag.String("only", allPlatforms, "the platforms to build, separated by commas")
	out := flag.String("out", "dist", "the folder to write to")
	flag.Parse()
	if err := run(*version, strings.Split(*only, ","), *out); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(version string, platforms []string, out string) error {
	for _, platform := range platforms {
		if !slices.Contains(strings.Split(allPlatforms, ","), platform) {
			return fmt.Errorf("unknown platform %q; choose from %s", platform, allPlatforms)
		}
	}
	scratch, err := os.MkdirTemp("", "git-why-release-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	r, err := prepare(version, scratch)
	if err != nil {
		return err
	}
	var artifacts []file
	for _, platform := range platforms {
		built, err := r.build(platform)
		if err != nil {
			return fmt.Errorf("building for %s: %w", platform, err)
		}
		artifacts = append(artifacts, built...)
	}
	return write(out, append(artifacts, checksums(artifacts)))
}

// checksums lists files as "sha256sum --check" reads them.
func checksums(files []file) file {
	sums := file{name: "SHA256SUMS"}
	for _, f := range files {
		sums.data = fmt.Appendf(sums.data, "%x  %s\n", sha256.Sum256(f.data), f.name)
	}
	return sums
}

func write(dir string, files []file) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		if err := os.WriteFile(path, f.data, 0o666); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}
