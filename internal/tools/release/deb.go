package main

import (
	"crypto/md5"
	"fmt"
	"path"
	"strings"
	"time"
)

const debianControl = `Package: git-why
Version: %s
Architecture: %s
Maintainer: %s
Installed-Size: %d
Depends: git (>= 1:2.39)
Section: vcs
Priority: optional
Description: record why code exists, and ask any line for its reason
 git-why keeps decisions in commit messages and git notes: what was chosen,
 why, and what was rejected. It follows each decision's lines through edits,
 moves, rebases and squashes, and hands the decisions to coding agents.
`

// debianPackage packs files, whose names lead from a prefix, for /usr.
func (r *release) debianPackage(arch string, files []file) (file, error) {
	files = under("usr", files)
	var sums []byte
	var size int
	for i, f := range files {
		f = debianLayout(f)
		files[i], size = f, size+len(f.data)
		sums = fmt.Appendf(sums, "%x  %s\n", md5.Sum(f.data), f.name)
	}
	version := strings.Replace(r.version, "-", "~", 1) // sorts a pre-release before its release
	control, err := tarArchive(under(".", []file{
		{name: "control", data: fmt.Appendf(nil, debianControl, version, arch, r.maintainer, size/1024+1)},
		{name: "md5sums", data: sums},
	}), r.date)
	if err != nil {
		return file{}, err
	}
	data, err := tarArchive(under(".", files), r.date)
	members := []file{{name: "debian-binary", data: []byte("2.0\n")}, {name: "control.tar.gz", data: control}, {name: "data.tar.gz", data: data}}
	return file{name: fmt.Sprintf("git-why_%s_%s.deb", r.version, arch), data: arArchive(members, r.date)}, err
}

// debianLayout moves a file to where Debian wants it.
func debianLayout(f file) file {
	switch dir, name := path.Split(f.name); {
	case dir == "usr/"+manDir+"/":
		f.name, f.data = f.name+".gz", compress(f.data)
	case dir == "usr/"+zshDir+"/":
		f.name = "usr/share/zsh/vendor-completions/" + name
	case name == "LICENSE":
		f.name = dir + "copyright"
	}
	return f
}

// arArchive is the outer format of a Debian package; see deb(5).
func arArchive(files []file, date time.Time) []byte {
	data := []byte("!<arch>\n")
	for _, f := range files {
		data = fmt.Appendf(data, "%-16s%-12d%-6d%-6d%-8s%-10d`\n%s", f.name, date.Unix(), 0, 0, "100644", len(f.data), f.data)
		if len(f.data)%2 == 1 {
			data = append(data, '\n')
		}
	}
	return data
}
