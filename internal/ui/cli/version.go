package cli

import "runtime"

type versionCmd struct {
	jsonFlag
}

func (*versionCmd) Help() string { return "`git why --version` does the same." }

func (*versionCmd) Examples() string { return "git why version" }

func (c *versionCmd) Run(app *App, out *output) error {
	if c.JSON {
		return out.json(map[string]string{"version": app.Version, "os": runtime.GOOS, "arch": runtime.GOARCH})
	}
	out.printf("git-why version %s\n", app.Version)
	return nil
}
