package lsp

import (
	"errors"
	"net/url"
	"path/filepath"
	"strings"
)

var errNoFile = errors.New("the document is not a file on this machine")

// filePath returns the file that uri names, through any symlinks.
func filePath(uri string) (string, error) {
	path, err := typedPath(uri)
	if err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path, nil
}

// typedPath returns the path in a URI. Editors differ in what they escape, so a
// bare "?", "#" or "%" is part of the name.
func typedPath(uri string) (string, error) {
	scheme, path, _ := strings.Cut(uri, ":")
	if !strings.EqualFold(scheme, "file") {
		return "", errNoFile
	}
	if unescaped, err := url.PathUnescape(path); err == nil {
		path = unescaped
	}
	if rest, ok := strings.CutPrefix(path, "//"); ok {
		if host, below, _ := strings.Cut(rest, "/"); host == "" || strings.EqualFold(host, "localhost") {
			path = "/" + below
		} else if filepath.VolumeName(path) == "" { // only Windows reaches other hosts by path
			return "", errNoFile
		}
	}
	if drive := strings.TrimPrefix(path, "/"); filepath.IsAbs(drive) {
		path = drive
	}
	path = filepath.Clean(path)
	if !filepath.IsAbs(path) {
		return "", errNoFile
	}
	return path, nil
}

// fileURI is the inverse of [filePath].
func fileURI(path string) string {
	u := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	if rest, isShare := strings.CutPrefix(u.Path, "//"); isShare {
		u.Host, u.Path, _ = strings.Cut(rest, "/")
	}
	u.Path = "/" + strings.TrimPrefix(u.Path, "/")
	return u.String()
}
