package main

import (
	"fmt"
	"path/filepath"
)

const extensionDir = "editors/vscode"

// whyNoExtension is empty if the extension can be built.
func whyNoExtension(version string) string {
	if breaksSemver(version) {
		return "VS Code takes no version with a leading zero"
	}
	if !installed("npm") {
		return "npm is not on PATH"
	}
	return ""
}

// stageExtension packs the extension for VS Code, if it can be built.
func stageExtension(dir, version string) error {
	if whyNoExtension(version) != "" {
		return nil
	}
	head, err := readHead()
	if err != nil {
		return err
	}
	file, err := filepath.Abs(filepath.Join(dir, "git-why_"+version+".vsix"))
	if err != nil {
		return err
	}
	_, err = output(nil, "npm", "--prefix", extensionDir, "ci", "--no-audit", "--no-fund")
	if err != nil {
		return err
	}
	// With a date, vsce also sorts the files. A zip holds local times.
	date := []string{fmt.Sprint("SOURCE_DATE_EPOCH=", head.date.Unix()), "TZ=UTC"}
	_, err = output(date, "npm", "--prefix", extensionDir, "run", "package", "--",
		"--out", file, "--no-git-tag-version", "--no-update-package-json", version)
	return err
}
