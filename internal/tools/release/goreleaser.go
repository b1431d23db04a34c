package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

const (
	// pinned runs where no goreleaser is installed. It is not in go.mod, which
	// would hand its hundreds of modules to everyone who uses the SDK.
	// Versions 2.14 to 2.17 mark the .deb for amd64 as a variant, "amd64v1".
	pinned = "github.com/goreleaser/goreleaser/v2@v2.13.0"
	// scratchPrefix begins the names of our folders in the checkout, which git
	// ignores. goreleaser packs no file from outside.
	scratchPrefix = ".release-"
)

// build is one run of goreleaser.
type build struct {
	conf      config
	head      commit
	version   string
	platforms []platform
}

// into builds in a folder of its own, because goreleaser needs an empty one and
// leaves its working files there, and then copies the release to out.
func (b build) into(out string) error {
	scratch, err := os.MkdirTemp(".", scratchPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	dist, staged := filepath.Join(scratch, "dist"), filepath.Join(scratch, "stage")
	file := filepath.Join(scratch, configFile)
	err = b.conf.writeCopy(file, b.platforms, dist)
	if err != nil {
		return err
	}
	// A snapshot needs no tag, remote or token.
	err = goreleaser(b.env(staged), slices.Concat([]string{"release", "--snapshot", "--config", file}, b.skips())...)
	if err != nil {
		return err
	}
	return deliver(dist, staged, b.platforms, out)
}

func (b build) env(staged string) []string {
	return []string{
		"GORELEASER_CURRENT_TAG=v0.0.0", // or an older tag that is no version would stop it
		"RELEASE_VERSION=" + b.version,
		"RELEASE_DATE=" + b.head.date.Format(time.RFC3339),
		"RELEASE_TIMESTAMP=" + strconv.FormatInt(b.head.date.Unix(), 10),
		"RELEASE_MAINTAINER=" + b.head.author,
		"RELEASE_STAGE=" + filepath.ToSlash(staged),
	}
}

// skips leaves out the steps that would fail for want of their platforms.
func (b build) skips() (flags []string) {
	if !b.includes("linux") {
		flags = append(flags, "--skip=nfpm")
	}
	if !b.includes("linux") && !b.includes("darwin") {
		flags = append(flags, "--skip=homebrew")
	}
	if !b.includes("windows") {
		flags = append(flags, "--skip=scoop")
	}
	return flags
}

func (b build) includes(goos string) bool {
	return slices.ContainsFunc(b.platforms, func(p platform) bool { return p.os == goos })
}

func goreleaser(env []string, args ...string) error {
	command := []string{"goreleaser"}
	if !installed("goreleaser") {
		say("goreleaser is not on PATH, so Go builds " + pinned + "; the first time, that takes several minutes")
		command = []string{"go", "run", pinned}
	}
	_, err := output(env, command[0], slices.Concat(command[1:], args)...)
	return err
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
