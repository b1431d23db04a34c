package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/manual"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

type manCmd struct {
	Command string `arg:"" optional:"" complete:"command" help:"The command whose page to print. Without one, the page of git-why itself."`
	Install bool   `help:"Write all the pages to where man finds them."`
	Dir     string `complete:"path" help:"With --install, the folder to put man1 in."`
}

func (*manCmd) Help() string {
	return "Git answers `git why --help` with the man page, and `go install` does not bring one. " +
		"`--install` writes the pages beside the program, where man looks by itself: " +
		"to `PREFIX/share/man` if it is in `PREFIX/bin`, and otherwise to a folder `man` next to it. " +
		"Run it again after an upgrade."
}

func (*manCmd) Examples() string { return "git why man --install\ngit why man note | man -l -" }

func (c *manCmd) Run(app *App, out *output) error {
	pages := describe().ManPages(app.Version)
	switch {
	case c.Install && c.Command != "":
		return usagef("--install writes every page; leave out %q", c.Command)
	case c.Install:
		return c.install(app, out, pages)
	case c.Dir != "":
		return usagef("--dir needs --install")
	}
	name := strings.TrimSuffix("git-why-"+c.Command, "-")
	at := slices.IndexFunc(pages, func(p manual.ManPage) bool { return p.Name == name })
	if at < 0 {
		return unknownCommand(c.Command)
	}
	_, err := io.WriteString(out, pages[at].Roff)
	return err
}

func (c *manCmd) install(app *App, out *output, pages []manual.ManPage) error {
	if c.Dir == "" && app.Executable == "" {
		return errors.New("cannot tell where this program is; name a folder with --dir")
	}
	dir := filepath.Join(cmp.Or(c.Dir, manFolder(app.Executable)), "man1")
	err := os.MkdirAll(dir, 0o777)
	for i := 0; err == nil && i < len(pages); i++ {
		err = os.WriteFile(filepath.Join(dir, pages[i].Name+".1"), []byte(pages[i].Roff), 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot install the man pages: %w; name another folder with --dir", err)
	}
	out.printf("Installed %s in %s\n", phrase.Count(len(pages), "man page"), dir)
	return nil
}

// manFolder returns a folder that man derives from the entry of PATH by which
// executable is found, which may hold only a link to it.
func manFolder(executable string) string {
	dir, name := filepath.Dir(executable), filepath.Base(executable)
	for _, entry := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(entry) && sameFile(filepath.Join(entry, name), executable) {
			dir = entry
			break
		}
	}
	if filepath.Base(dir) == "bin" {
		return filepath.Join(dir, "..", "share", "man")
	}
	return filepath.Join(dir, "man")
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
