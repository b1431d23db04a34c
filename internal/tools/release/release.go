package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

const mainPackage = "./cmd/git-why"

// release is what the artifacts of all platforms have in common.
type release struct {
	version string
	// date is that of the commit, and stands on every file.
	date time.Time
	// maintainer is the author of the commit.
	maintainer string
	// shared are the files beside the program, by their paths under a prefix.
	shared  []file
	scratch string
}

func prepare(version, scratch string) (*release, error) {
	r := &release{version: strings.TrimPrefix(version, "v"), scratch: scratch}
	if err := r.readCommit(); err != nil {
		return nil, err
	}
	if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?$`).MatchString(r.version) {
		return nil, fmt.Errorf("version %q is not like 1.2.3 or 1.2.3-rc.1", r.version)
	}
	program, err := r.compile(runtime.GOOS, runtime.GOARCH)
	if err != nil {
		return nil, err
	}
	r.shared, err = sharedFiles(program, filepath.Join(scratch, "man"))
	return r, err
}

func (r *release) readCommit() error {
	out, err := output(nil, "git", "log", "-1", "--no-show-signature", "--format=%ct%n%h%n%aN <%aE>")
	if err != nil {
		return err
	}
	fields := strings.Split(string(out), "\n")
	seconds, err := strconv.ParseInt(fields[0], 10, 64)
	if err != nil {
		return err
	}
	r.date, r.maintainer = time.Unix(seconds, 0).UTC(), fields[2]
	if r.version == "" {
		r.version = "0.0.0-" + r.date.Format("20060102150405") + ".g" + fields[1]
		if tag, err := output(nil, "git", "describe", "--tags", "--exact-match", "--match=v[0-9]*"); err == nil {
			r.version = strings.TrimSpace(string(tag[1:]))
		}
	}
	return nil
}

// compile builds a static program, and returns its path.
func (r *release) compile(goos, arch string) (string, error) {
	path := filepath.Join(r.scratch, goos+"-"+arch, "git-why")
	if goos == "windows" {
		path += ".exe"
	}
	_, err := output(buildEnv(goos, arch),
		"go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version="+r.version, "-o", path, mainPackage)
	return path, err
}

func buildEnv(goos, arch string) []string {
	return []string{"CGO_ENABLED=0", "GOOS=" + goos, "GOARCH=" + arch}
}

// build returns the artifacts of one platform.
func (r *release) build(platform string) ([]file, error) {
	goos, arch, _ := strings.Cut(platform, "/")
	files, err := r.contents(goos, arch)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("git-why_%s_%s_%s", r.version, goos, arch)
	if goos == "windows" {
		data, err := zipArchive(under(name, files), r.date)
		return []file{{name: name + ".zip", data: data}}, err
	}
	data, err := tarArchive(under(name, files), r.date)
	archive := file{name: name + ".tar.gz", data: data}
	if err != nil || goos != "linux" {
		return []file{archive}, err
	}
	deb, err := r.debianPackage(arch, files)
	return []file{archive, deb}, err
}

// contents returns all that is installed, by its paths under a prefix.
func (r *release) contents(goos, arch string) ([]file, error) {
	path, err := r.compile(goos, arch)
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	notices, err := thirdPartyNotices(goos, arch)
	own := []file{{name: "bin/" + filepath.Base(path), data: program, executable: true}, notices}
	return slices.Concat(own, r.shared), err
}

func output(env []string, name string, args ...string) ([]byte, error) {
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", name, args[0], err, &stderr)
	}
	return out, nil
}
