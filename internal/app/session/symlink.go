package session

import (
	"os"
	"path"
	"path/filepath"
)

// LinkTarget returns the file that a symlink leads to, in commit or else in the
// work tree. For anything else, and for a link that leads nowhere in the
// project, it returns name.
func (s *Session) LinkTarget(name, commit string) (string, error) {
	if commit != "" {
		return s.linkTargetIn(name, commit)
	}
	if info, err := os.Lstat(s.InTree(name)); err != nil || info.Mode()&os.ModeSymlink == 0 {
		return name, nil //nolint:nilerr // what is not there is no link
	}
	if target := s.DisplayPath(ResolveLinks(s.InTree(name))); !filepath.IsAbs(target) {
		return target, nil
	}
	return name, nil
}

func (s *Session) linkTargetIn(name, commit string) (string, error) {
	const mostLinks = 40
	at := name
	for range mostLinks {
		link, err := s.Reader.ReadLink(commit, at)
		if err != nil {
			return "", err
		}
		if link == "" {
			break
		}
		at = path.Join(path.Dir(at), link)
		if path.IsAbs(link) || !filepath.IsLocal(at) {
			return name, nil
		}
	}
	if kind, err := s.Reader.Kind(commit, at); err != nil || kind == "" {
		return name, err
	}
	return at, nil
}
