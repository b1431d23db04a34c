package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func sample() []file {
	return []file{
		{name: "bin/git-why", data: []byte("program"), executable: true},
		{name: manDir + "/git-why.1", data: []byte(".TH")},
		{name: zshDir + "/_git-why", data: []byte("#compdef")},
		{name: docDir + "/LICENSE", data: []byte("terms")},
	}
}

func TestDpkgReadsThePackage(t *testing.T) {
	if _, err := exec.LookPath("dpkg-deb"); err != nil {
		t.Skip("needs dpkg-deb")
	}
	r := release{version: "1.2.3-rc.1", date: time.Unix(1e9, 0), maintainer: "Dev <dev@example.com>"}
	deb, err := r.debianPackage("arm64", sample())
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), deb.name)
	if err := os.WriteFile(path, deb.data, 0o600); err != nil {
		t.Fatal(err)
	}
	for option, parts := range map[string][]string{
		"--field": {"Version: 1.2.3~rc.1\n", "Architecture: arm64\n"},
		"--contents": {
			"-rwxr-xr-x root/root", " ./usr/bin/git-why\n", " ./usr/share/man/man1/git-why.1.gz\n",
			" ./usr/share/zsh/vendor-completions/_git-why\n", " ./usr/share/doc/git-why/copyright\n", " ./usr/share/\n",
		},
	} {
		out, err := output(nil, "dpkg-deb", option, path)
		for _, part := range parts {
			if !strings.Contains(string(out), part) {
				t.Errorf("dpkg-deb %s lacks %q: %v\n%s", option, part, err, out)
			}
		}
	}
}

func TestZipHoldsTheProgram(t *testing.T) {
	data, err := zipArchive(under("top", sample()), time.Unix(1e9, 0))
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "top/bin/git-why"); string(got) != "program" {
		t.Errorf("the program reads %q, %v", got, err)
	}
}

func TestUnknownPlatformIsRefused(t *testing.T) {
	if err := run("1.0.0", []string{"plan9/386"}, t.TempDir()); err == nil || !strings.Contains(err.Error(), "plan9/386") {
		t.Errorf("got %v", err)
	}
}
