//go:build e2e && unix

package site

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// firefox is a page in headless Firefox, driven over its Marionette protocol.
type firefox struct {
	t       *testing.T
	conn    net.Conn
	replies *bufio.Reader
}

func launchFirefox(t *testing.T) *firefox {
	profile := t.TempDir()
	// With port 0 it takes a free one, and writes that into the profile.
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", 0);`), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Stderr = new(strings.Builder) // its children hold this open, so Wait waits for them too
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait() // it reports the signal
	})
	conn := dialMarionette(t, profile)
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(5 * time.Minute))
	f := &firefox{t, conn, bufio.NewReader(conn)}
	f.read() // its greeting
	f.call("WebDriver:NewSession", object{})
	return f
}

func dialMarionette(t *testing.T, profile string) net.Conn {
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")) // it comes once Firefox listens
		if len(port) == 0 {
			continue
		}
		conn, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		if err != nil {
			t.Fatal(err)
		}
		return conn
	}
	t.Fatal("Firefox did not start")
	return nil
}

// read returns a message, which comes after its length and a colon.
func (f *firefox) read() []byte {
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		f.t.Fatal(err)
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(f.replies, message); err != nil {
		f.t.Fatal(err)
	}
	return message
}

func (f *firefox) call(method string, params object) object {
	f.t.Helper()
	command, _ := json.Marshal([]any{0, 1, method, params})
	fmt.Fprintf(f.conn, "%d:%s", len(command), command)
	var failure, result object
	reply := f.read()
	if err := json.Unmarshal(reply, &[]any{new(int), new(int), &failure, &result}); err != nil || failure != nil {
		f.t.Fatalf("%s: %v %s", method, err, reply)
	}
	return result
}

func (f *firefox) eval(script string) string {
	f.t.Helper()
	return fmt.Sprint(f.call("WebDriver:ExecuteScript", object{"script": "return " + script, "args": []any{}})["value"])
}

func (f *firefox) reads(selector string, want ...string) {
	f.t.Helper()
	await(f.t, f.eval, textsOf(selector), strings.Join(want, "|"))
}

func (f *firefox) press(keys string) {
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.call("WebDriver:PerformActions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
}

func TestPageInFirefox(t *testing.T) {
	const enter, escape = "\ue007", "\ue00c"
	f := launchFirefox(t)
	f.call("WebDriver:Navigate", object{"url": save(t, Content{Name: "shop", Decisions: append(shop(), numbered(300, time.Hour)...), Locations: located()})})
	f.reads("#count", "303 decisions")
	f.press("/queues" + enter + "o")
	f.reads("mark", "queue")
	f.reads("pre", "for range 3 {\n    try()\n")
	f.press(escape + strings.Repeat("j", 60))
	f.reads(":focus", "Choice 56")
	before := f.eval(place)
	f.press(enter)
	f.reads("#single h3", "Choice 56")
	f.call("WebDriver:Refresh", object{})
	f.eval("history.back()")
	await(t, f.eval, isAt(before), "there")
}
