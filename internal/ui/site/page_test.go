//go:build e2e && unix

package site

import (
	"fmt"
	"testing"

	"github.com/gitwhy/git-why/decision"
)

const retry, cart, back = "Retry three times", "Keep the café's cart", "Back off"

func TestPageByKeyboard(t *testing.T) {
	b := visit(t, shop(), "").reads("h3", retry, cart, back)
	b.reads("#list h2 bdi", "May 2026", "April 2026", "March 2026")
	b.press("p").reads("#list h2 bdi", "src/pay.go", "web/cart.js").press("t")
	b.press("/ C A F E").reads("h3", cart).press("Escape")
	b.press("/ q u e").reads("h3", retry).reads("mark", "que").press("Escape")
	b.press("j j j k").reads(":focus", cart)
	b.press("Enter").shows("location.hash", "#cart000000").reads("h3", cart)
	b.press("Escape").reads("h3", retry, cart, back).reads(":focus", cart)
}

func TestPageLinks(t *testing.T) {
	b := visit(t, shop(), "#back").reads("h3", back).reads(".chain a", retry, back)
	b.click("dd a").reads("h3", retry)
	b.click(".chip").reads("h3", retry, back)
	b.eval("history.back()")
	b.reads("h3", retry)
	for address, want := range map[string]string{"?status=superseded": back, "?period=2026-04": cart, "?path=src&q=slow": retry, "none%": ""} {
		b.eval(fmt.Sprintf("location.hash = %q", address))
		b.reads("h3", want)
	}
}

func TestPageThemes(t *testing.T) {
	const isLight = `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] > 128`
	b := visit(t, nil, "").reads("#list", "No decision is recorded yet.")
	for _, scheme := range []string{"light", "dark"} {
		b.call("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": scheme}}})
		b.shows(isLight, fmt.Sprint(scheme == "light"))
	}
	b.click("#theme").shows(isLight, "true")
}

func TestPageKeepsMarkupAsText(t *testing.T) {
	const harm = `window.ran ?? document.querySelectorAll("img, body script:not([type])").length`
	b := visit(t, []decision.Decision{hostile()}, "").reads("h3", markup).shows(harm, "0")
	b.press("p / < ( [ \\").reads("#list", "No decision matches.").press("Escape")
	b.click("h3 a").reads("#single h3", markup).shows(harm, "0")
	b.shows(`document.querySelector("#single .origin").textContent.includes("\\u202e")`, "true")
}

func TestPageOfTenThousand(t *testing.T) {
	all := make([]decision.Decision, 10000)
	for i := range all {
		all[i] = decision.Decision{
			ID: fmt.Sprint("id", i), Text: fmt.Sprint("Choice ", i), Status: decision.Active,
			Date: day(1).AddDate(0, 0, -i), Files: []string{fmt.Sprintf("f%d.go", i)},
		}
	}
	const cards = `document.querySelectorAll("article").length`
	b := visit(t, all, "").reads("#count", "10,000 decisions").shows(cards+" < 200", "true")
	b.shows("scrollTo(0, 1e9), "+cards+" > 200", "true")
	b.press("/ 9 9 9 9").reads("h3", "Choice 9999")
}
