package main

import (
	"fmt"
	"path/filepath"
)

const extensionDir = "editors/vscode"

// stageExtension packs the extension for VS Code, if npm is installed.
func stageExtension(dir, version string) error {
	if !installed("npm") {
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
	_, err = output(nil, "npm", "--prefix", extensionDir, "ci")
	if err != nil {
		return err
	}
	// With a date, vsce also sorts the files, and so gives the same bytes.
	date := fmt.Sprint("SOURCE_DATE_EPOCH=", head.date.Unix())
	_, err = output([]string{date}, "npm", "--prefix", extensionDir, "run", "package", "--",
		"--out", file, "--no-git-tag-version", "--no-update-package-json", version)
	return err
}
