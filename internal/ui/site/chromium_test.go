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
)

type object = map[string]any

// tab is a page in headless Chromium, driven over the DevTools protocol.
type tab struct {
	t            *testing.T
	commands     *os.File
	messages     *bufio.Reader
	session, url string
	sent         int
}

func launch(t *testing.T) *tab {
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --remote-debugging-pipe --window-size=1200,800`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	theirInput, commands, _ := os.Pipe()
	messages, theirOutput, _ := os.Pipe()
	cmd := exec.Command("chromium", append(args, "--user-data-dir="+t.TempDir())...)
	cmd.ExtraFiles = []*os.File{theirInput, theirOutput}
	cmd.Stderr = new(strings.Builder) // its children hold this open, so Wait waits for them too
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = theirInput.Close(), theirOutput.Close()
	t.Cleanup(func() {
		_ = commands.Close() // that ends it
		if err := cmd.Wait(); err != nil {
			t.Logf("chromium: %v\n%s", err, cmd.Stderr)
		}
	})
	_ = messages.SetReadDeadline(time.Now().Add(5 * time.Minute))
	return &tab{t: t, commands: commands, messages: bufio.NewReader(messages)}
}

// visit opens the page for all from a file. A script error, a breach of the
// page's policy or a request for anything else fails the test.
func visit(t *testing.T, all []decision.Decision, fragment string) *tab {
	path := filepath.Join(t.TempDir(), "decisions.html")
	if err := os.WriteFile(path, draw(t, all), 0o600); err != nil {
		t.Fatal(err)
	}
	b := launch(t)
	target := b.call("Target.createTarget", object{"url": "about:blank"})["targetId"]
	b.session, b.url = b.call("Target.attachToTarget", object{"targetId": target, "flatten": true})["sessionId"].(string), "file://"+path
	for _, domain := range []string{"Runtime", "Log", "Network"} {
		b.call(domain+".enable", object{})
	}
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
	return fmt.Sprint(b.call("Runtime.evaluate", object{"expression": script})["result"].(object)["value"])
}

// shows waits until a script gives want.
func (b *tab) shows(script, want string) *tab {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); b.eval(script) != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is %q, want %q", script, b.eval(script), want)
		}
	}
	return b
}

// reads waits until the visible elements that match have these texts.
func (b *tab) reads(selector string, want ...string) *tab {
	b.t.Helper()
	const texts = `[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent).join("|")`
	return b.shows(fmt.Sprintf(texts, selector), strings.Join(want, "|"))
}

func (b *tab) click(selector string) *tab {
	b.eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].find(e => e.checkVisibility()).click()`, selector))
	return b
}

// press takes the names of keys, with spaces between.
func (b *tab) press(keys string) *tab {
	for key := range strings.FieldsSeq(keys) {
		text, named := map[string]string{"Enter": "\r", "Escape": ""}[key]
		if !named {
			text = key
		}
		b.call("Input.dispatchKeyEvent", object{"type": "keyDown", "key": key, "text": text})
		b.call("Input.dispatchKeyEvent", object{"type": "keyUp", "key": key})
	}
	return b
}
