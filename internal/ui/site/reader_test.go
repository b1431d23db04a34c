//go:build e2e && unix

package site

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"
)

// await waits until a script gives want.
func await(t *testing.T, eval func(script string) string, script, want string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); eval(script) != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%s is %q, want %q", script, eval(script), want)
		}
	}
}

func (b *tab) shows(script, want string) *tab {
	b.t.Helper()
	await(b.t, b.eval, script, want)
	return b
}

// reads waits until the visible elements that match have these texts.
func (b *tab) reads(selector string, want ...string) *tab {
	b.t.Helper()
	return b.shows(textsOf(selector), strings.Join(want, "|"))
}

func textsOf(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent).join("|")`, selector)
}

// sees waits until the first element that matches is on the screen, with nothing in front of it.
func (b *tab) sees(selector string) *tab {
	b.t.Helper()
	const uncovered = `(e => e.contains(document.elementFromPoint(%s)))(document.querySelector(%q))`
	return b.shows(fmt.Sprintf(uncovered, "...(r => [r.x + r.width/2, r.y + r.height/2])(e.getBoundingClientRect())", selector), "true")
}

// click uses the mouse on the first visible element that matches.
func (b *tab) click(selector string) *tab {
	b.t.Helper()
	const middle = `{
		const e = [...document.querySelectorAll(%q)].find(e => e.checkVisibility());
		e.scrollIntoViewIfNeeded();
		const r = e.getClientRects()[0];
		(r.x + r.width/2) + " " + (r.y + r.height/2);
	}`
	var x, y float64
	point := b.eval(fmt.Sprintf(middle, selector))
	if _, err := fmt.Sscan(point, &x, &y); err != nil {
		b.t.Fatalf("%s: %s", selector, point)
	}
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", object{"type": event, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
	return b
}

// press takes the names of keys, with spaces between.
func (b *tab) press(keys string) *tab {
	codes := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38, "ArrowDown": 40}
	for key := range strings.FieldsSeq(keys) {
		text := key
		if codes[key] != 0 {
			text = map[string]string{"Enter": "\r"}[key]
		}
		b.call("Input.dispatchKeyEvent", object{"type": "keyDown", "key": key, "text": text, "windowsVirtualKeyCode": codes[key]})
		b.call("Input.dispatchKeyEvent", object{"type": "keyUp", "key": key})
	}
	return b
}

// types enters text where the focus is, as if it were pasted.
func (b *tab) types(text string) *tab {
	b.call("Input.insertText", object{"text": text})
	return b
}

// goes changes the address, and waits until the page has heard of it.
func (b *tab) goes(fragment string) *tab {
	const script = `new Promise(done => { addEventListener("hashchange", () => done(), {once: true}); location.hash = %q })`
	b.eval(fmt.Sprintf(script, fragment))
	return b
}

// travels goes back or forward in the history.
func (b *tab) travels(steps int) *tab {
	b.eval(fmt.Sprintf(`new Promise(done => { addEventListener("popstate", () => done(), {once: true}); history.go(%d) })`, steps))
	return b
}

func (b *tab) reloads() *tab {
	b.eval("window.isOld = true")
	b.call("Page.reload", object{})
	return b.shows("!window.isOld && document.readyState", "complete")
}

// lists returns the ids of the whole list for a filter. Printing makes the page draw them all.
func (b *tab) lists(key, value string) []string {
	const script = `{
		document.body.hidden = true; // laying out would take most of the time
		history.replaceState(null, "", %q);
		dispatchEvent(new Event("popstate"));
		dispatchEvent(new Event("beforeprint"));
		[...document.querySelectorAll("#list .id")].map(e => e.textContent.slice(1)).join(" ");
	}`
	return strings.Fields(b.eval(fmt.Sprintf(script, "#?"+url.Values{key: {value}}.Encode())))
}
