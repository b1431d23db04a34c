package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// These tests need no goreleaser. .ci/check-release builds a real release.

func ourConfig(t *testing.T) config {
	t.Helper()
	conf, err := readConfig(filepath.Join("..", "..", "..", configFile))
	if err != nil {
		t.Fatal(err)
	}
	return conf
}

func mustWrite(t *testing.T, path, text string) {
	t.Helper()
	if err := writeFile(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func TestVersion(t *testing.T) {
	for _, c := range []struct{ asked, tag, want string }{
		{"", "", "0.0.0-20010909014640.g0aba29c"},
		{"", "v1.2.3", "1.2.3"},
		{"v2.0.0-rc.1", "v1.2.3", "2.0.0-rc.1"},
		{"2026.01.5", "", "2026.01.5"},
		{"1.2", "", ""},
		{"1.2.3-rc.01", "", ""},
		{"1.2.3-rc.", "", ""},
		{"", "v1.2.3+x", ""},
	} {
		head := commit{shortID: "0aba29c", date: time.Unix(1e9, 0).UTC(), tag: c.tag}
		got, err := head.version(c.asked)
		if got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestChoosingPlatforms(t *testing.T) {
	for list, want := range map[string]string{
		"":                                      "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64",
		"windows/arm64,linux/amd64,linux/amd64": "windows/arm64,linux/amd64",
	} {
		got, err := ourConfig(t).choose(list)
		if join(got) != want {
			t.Errorf("%q: got %v, %v", list, got, err)
		}
	}
}

func TestUnknownPlatformIsRefused(t *testing.T) {
	_, err := ourConfig(t).choose("linux/amd64,plan9/386")
	if err == nil || !strings.Contains(err.Error(), `"plan9/386"; choose from linux/amd64,`) {
		t.Errorf("got %v", err)
	}
}

func TestCopyChangesOnlyPlatformsAndFolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "copy.yaml")
	if err := ourConfig(t).writeCopy(path, []platform{{"darwin", "arm64"}}, "elsewhere"); err != nil {
		t.Fatal(err)
	}
	got, err := readConfig(path)
	want := ourConfig(t)
	want.Dist, want.Builds[0].Targets = "elsewhere", []string{"darwin_arm64"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(err, diff)
	}
}

func TestStepsWithoutTheirPlatformAreSkipped(t *testing.T) {
	for goos, want := range map[string]string{
		"linux":   "--skip=scoop",
		"darwin":  "--skip=nfpm --skip=scoop",
		"windows": "--skip=nfpm --skip=homebrew",
	} {
		b := build{platforms: []platform{{goos, "arm64"}}}
		if got := strings.Join(b.skips(), " "); got != want {
			t.Errorf("%s: got %q", goos, got)
		}
	}
}

func TestOnlyTheReleaseIsDelivered(t *testing.T) {
	t.Chdir(t.TempDir())
	mustWrite(t, "dist/artifacts.json", `[
		{"path": "dist/metadata.json", "type": "Metadata"},
		{"path": "dist/git-why", "type": "Binary", "goos": "linux", "goarch": "arm64"},
		{"path": "dist/a.tar.gz", "type": "Archive", "goos": "linux", "goarch": "arm64"},
		{"path": "dist/Casks/a.rb", "type": "Homebrew Cask"}
	]`)
	for _, path := range []string{"dist/metadata.json", "dist/git-why", "dist/a.tar.gz", "dist/Casks/a.rb", "stage/a.vsix", "out/mine"} {
		mustWrite(t, path, path)
	}
	if err := deliver("dist", "stage", []platform{{"linux", "arm64"}}, "out"); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob("out/*")
	if got := filepath.ToSlash(strings.Join(files, " ")); got != "out/a.rb out/a.tar.gz out/a.vsix out/mine" {
		t.Errorf("got %s", got)
	}
}

func TestStageEmptiesNoOtherFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	mustWrite(t, "docs/mine", "")
	for _, dir := range []string{"docs", ".", scratchPrefix + "x/../docs"} {
		err := stage(dir, "1.2.3")
		_, gone := os.Stat("docs/mine")
		if err == nil || gone != nil {
			t.Errorf("%s: got %v, %v", dir, err, gone)
		}
	}
}

func TestModuleNeedsALicence(t *testing.T) {
	dir := t.TempDir()
	if _, err := licencesOf("example.com/m", dir); err == nil {
		t.Error("a module without a licence was accepted")
	}
	mustWrite(t, filepath.Join(dir, "COPYING"), "terms\n")
	got, err := licencesOf("example.com/m", dir)
	if string(got) != "==== example.com/m ====\n\nterms\n\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNoticesInScriptsAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	mustWrite(t, "page.js", "/*! first\n\nterms\n*/\n/* plain */ f()\n/*! second\n*/")
	got, err := bundledLicences("*.js")
	heading := "==== The script of the exported web page ====\n\n"
	if string(got) != heading+"first\n\nterms\n\n"+heading+"second\n\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWhyTheExtensionIsLeftOut(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for version, want := range map[string]string{
		"1.0.10":                        "npm",
		"0.0.0-20010909014640.g0aba29c": "npm",
		"1.2.3-0a.0":                    "npm",
		"2026.01.5":                     "leading zero",
	} {
		if got := whyNoExtension(version); !strings.Contains(got, want) {
			t.Errorf("%s: got %q", version, got)
		}
	}
}
