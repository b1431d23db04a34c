package locate

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/compare"
)

// A folder has places too, under its name with a final slash and no blob. They
// have no lines, and stay with every name that the folder has had.

// foldersAbove returns the folders that name is in, each with a final slash.
func foldersAbove(name string) (folders []string) {
	for folder := path.Dir(name); folder != "." && folder != "/"; folder = path.Dir(folder) {
		folders = append(folders, folder+"/")
	}
	return folders
}

// carryFolders follows the marked folders that a commit renames.
func (x *crossing) carryFolders(patch *compare.Patch, wanted func(TrackKey) bool) error {
	if x.commit.ID == "" {
		return nil
	}
	emptied := map[string][]string{}
	for _, c := range patch.Changes {
		if c.New != "" {
			continue
		}
		for _, folder := range foldersAbove(c.Path) {
			if x.isMarked(folder) {
				emptied[folder] = append(emptied[folder], c.Path)
			}
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(emptied)) {
		renamed, err := x.newFolder(patch, folder, emptied[folder])
		if err != nil {
			return err
		}
		for _, p := range x.placesIn(folder, "", x.order-1) {
			if renamed != "" && wanted(p.Track) {
				x.into(version{path: renamed}, p).Home = true
			}
		}
	}
	return nil
}

// newFolder returns the name of a folder that is gone, going by the first of its
// files that was renamed. It is empty if there is none.
func (x *crossing) newFolder(patch *compare.Patch, folder string, deleted []string) (string, error) {
	const mostTried = 5
	kind, err := x.git.Kind(x.commit.ID, strings.TrimSuffix(folder, "/"))
	if err != nil || kind != "" {
		return "", err
	}
	for _, file := range deleted[:min(len(deleted), mostTried)] {
		c, err := patch.After(file)
		if err != nil {
			return "", err
		}
		below := strings.TrimPrefix(path.Dir(file)+"/", folder)
		if renamed, ok := strings.CutSuffix(path.Dir(c.New.Path)+"/", below); ok && c.New.ID != "" && strings.HasSuffix(renamed, "/") && renamed != "./" {
			return renamed, nil
		}
	}
	return "", nil
}
