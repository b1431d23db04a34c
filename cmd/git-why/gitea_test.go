//go:build e2e

package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestGitea runs the workflow of docs/teams.md with act, against a real Gitea on loopback.
// The scripts find its address in $GITEA, and the tokens of its users in $LEAD, $GUEST and $READER.
func TestGitea(t *testing.T) {
	programs := install(t, "install-forges")
	g := gitea{t: t, program: filepath.Join(programs, "gitea"), home: t.TempDir()}
	url := g.configure()
	g.run("migrate")
	for _, name := range []string{"lead", "guest"} {
		g.run("admin", "user", "create", "--username", name, "--email", name+"@example.com", "--random-password", "--must-change-password=false")
	}
	vars := []string{"GITEA=" + url, "LEAD=" + g.token("lead", "all"), "GUEST=" + g.token("guest", "all"), "READER=" + g.token("lead", "read:repository,read:issue")}
	g.serve(url)
	playWith(t, filepath.Join("forges", "gitea"), programs, func(env *testscript.Env) error {
		env.Vars = append(env.Vars, vars...)
		return nil
	})
}

type gitea struct {
	t             *testing.T
	program, home string
}

const giteaConfig = `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = %[1]t
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[2]d
ROOT_URL = http://127.0.0.1:%[2]d/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`

// configure returns the address at which it will listen.
func (g gitea) configure() string {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		g.t.Fatal(err)
	}
	defer free.Close()
	config := fmt.Sprintf(giteaConfig, os.Geteuid() == 0, free.Addr().(*net.TCPAddr).Port)
	if err := os.WriteFile(filepath.Join(g.home, "app.ini"), []byte(config), 0o600); err != nil {
		g.t.Fatal(err)
	}
	return "http://" + free.Addr().String()
}

func (g gitea) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, g.program, append([]string{"--work-path", g.home, "--config", filepath.Join(g.home, "app.ini")}, args...)...)
	cmd.Env = []string{"HOME=" + g.home, "PATH=" + os.Getenv("PATH"), "USER=git"}
	cmd.Stderr = os.Stderr
	return cmd
}

func (g gitea) run(args ...string) string {
	out, err := g.command(g.t.Context(), args...).Output()
	if err != nil {
		g.t.Fatalf("gitea %s: %v\n%s", args[0], err, out)
	}
	return strings.TrimSpace(string(out))
}

func (g gitea) token(user, scopes string) string {
	out := g.run("admin", "user", "generate-access-token", "--raw", "--username", user, "--token-name", scopes, "--scopes", scopes)
	return out[strings.LastIndexByte(out, '\n')+1:] // below its warnings
}

func (g gitea) serve(url string) {
	server := g.command(g.t.Context(), "web")
	if err := server.Start(); err != nil {
		g.t.Fatal(err)
	}
	g.t.Cleanup(func() { _ = server.Wait() }) // the context has ended it
	for range 600 {
		if answer, err := http.Get(url + "/api/v1/version"); err == nil {
			answer.Body.Close()
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	g.t.Fatal("gitea did not start")
}
