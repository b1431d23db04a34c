//go:build e2e && unix

package site

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/gittest"
)

type object = map[string]any

// chromium is headless, and driven over the DevTools protocol. The tests share it, one after the other.
type chromium struct {
	cmd               *exec.Cmd
	profile           string
	commands, replies *os.File
	messages          *bufio.Reader
	sent              int
}

var browser chromium

func TestMain(m *testing.M) {
	code := gittest.Main(m)
	browser.stop()
	os.Exit(code)
}

func (c *chromium) start() (err error) {
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --remote-debugging-pipe --window-size=1200,800 --disable-ipc-flooding-protection`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	if c.profile, err = os.MkdirTemp("", "chromium"); err != nil {
		return err
	}
	theirInput, commands, _ := os.Pipe()
	replies, theirOutput, _ := os.Pipe()
	defer theirInput.Close()
	defer theirOutput.Close()
	c.commands, c.replies, c.messages = commands, replies, bufio.NewReader(replies)
	c.cmd = exec.Command("chromium", append(args, "--user-data-dir="+c.profile)...)
	c.cmd.ExtraFiles = []*os.File{theirInput, theirOutput}
	c.cmd.Stderr = new(strings.Builder) // its children hold this open, so Wait waits for them too
	return c.cmd.Start()
}

func (c *chromium) stop() {
	if c.cmd == nil {
		return
	}
	_ = c.commands.Close() // that ends it
	if err := c.cmd.Wait(); err != nil {
		fmt.Printf("chromium: %v\n%s", err, c.cmd.Stderr)
	}
	_ = os.RemoveAll(c.profile)
}

// tab is a page with storage of its own.
type tab struct {
	*chromium
	t            *testing.T
	session, url string
}

func newTab(t *testing.T) *tab {
	if browser.cmd == nil {
		if err := browser.start(); err != nil {
			t.Fatal(err)
		}
	}
	_ = browser.replies.SetReadDeadline(time.Now().Add(5 * time.Minute))
	b := &tab{chromium: &browser, t: t}
	context := b.call("Target.createBrowserContext", object{})["browserContextId"]
	t.Cleanup(func() {
		b.session = ""
		b.call("Target.disposeBrowserContext", object{"browserContextId": context})
	})
	target := b.call("Target.createTarget", object{"url": "about:blank", "browserContextId": context, "width": 1200, "height": 800})["targetId"]
	b.session = b.call("Target.attachToTarget", object{"targetId": target, "flatten": true})["sessionId"].(string)
	return b
}

// save writes the page for c, and returns its address.
func save(t *testing.T, c Content) string {
	page, err := Page(c)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "decisions.html")
	if err := os.WriteFile(path, page, 0o600); err != nil {
		t.Fatal(err)
	}
	return "file://" + path
}

func visit(t *testing.T, all []decision.Decision, fragment string) *tab {
	return visitContent(t, Content{Name: "shop", Decisions: all}, fragment)
}

// visitContent opens the page from a file. A script error, a breach of the
// page's policy or a request for anything else fails the test.
func visitContent(t *testing.T, c Content, fragment string) *tab {
	b := newTab(t)
	b.url = save(t, c)
	for _, domain := range []string{"Runtime", "Log", "Network"} {
		b.call(domain+".enable", object{})
	}
	b.call("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	b.call("Page.navigate", object{"url": b.url + fragment})
	return b.shows(`location.protocol + document.readyState`, "file:complete")
}

func (b *tab) call(method string, params object) object {
	b.t.Helper()
	b.sent++
	command, _ := json.Marshal(object{"id": b.sent, "method": method, "params": params, "sessionId": b.session})
	_, _ = b.commands.Write(append(command, 0)) // if it has gone, reading says so
	for {
		data, err := b.messages.ReadBytes(0)
		var m struct {
			ID            int
			Method        string
			Result, Error object
			Params        struct{ Request struct{ URL string } }
		}
		if err == nil {
			err = json.Unmarshal(data[:len(data)-1], &m)
		}
		switch {
		case err != nil, m.Error != nil, m.Method == "Runtime.exceptionThrown", m.Method == "Log.entryAdded",
			m.Method == "Network.requestWillBeSent" && m.Params.Request.URL != b.url:
			b.t.Fatalf("%s: %v %s", method, err, data)
		case m.ID == b.sent:
			return m.Result
		}
	}
}

func (b *tab) eval(script string) string {
	b.t.Helper()
	answer := b.call("Runtime.evaluate", object{"expression": script, "awaitPromise": true})
	if answer["exceptionDetails"] != nil {
		return fmt.Sprint("an exception: ", answer["result"].(object)["description"])
	}
	return fmt.Sprint(answer["result"].(object)["value"])
}
