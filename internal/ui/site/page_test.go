//go:build e2e && unix

package site

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

const retry, cart, back = "Retry three times", "Keep the café's cart", "Back off"

// located leads from the first of [shop] to its code, which has moved.
func located() []why.Location {
	request := &why.PullRequest{Number: 61, Title: "Retry charges", URL: "https://example.com/pull"}
	return []why.Location{{
		ID:     "retry00000",
		Spots:  []why.Spot{{Path: "src/retry.go", Line: 10, EndLine: 12, Excerpt: []string{"\tfor range 3 {", "\t\ttry()"}, URL: "https://example.com/lines"}},
		Commit: &why.QuotedCommit{ID: "1f3b9c2000", Subject: "Retry", URL: "https://example.com/commit", PullRequest: request},
	}}
}

// numbered returns n decisions in ten folders, each older than the last by apart.
func numbered(n int, apart time.Duration) []decision.Decision {
	all := make([]decision.Decision, n)
	for i := range all {
		all[i] = decision.Decision{
			ID: fmt.Sprint("id", i), Text: fmt.Sprint("Choice ", i), Status: decision.Active, Because: strings.Repeat("For a reason. ", i%30),
			Date: day(1).Add(-time.Duration(i) * apart), Files: []string{fmt.Sprintf("folder%d/f%d.go", i%10, i)},
		}
	}
	return all
}

func TestPageByKeyboard(t *testing.T) {
	b := visit(t, shop(), "").reads("h3", retry, cart, back)
	b.reads("#list h2 bdi", "Week of 27 April 2026", "Week of 30 March 2026", "Week of 2 March 2026")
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
	b.travels(-1).reads("h3", retry)
	for address, want := range map[string]string{"?status=superseded": back, "?period=2026-04": cart, "?path=src&q=slow": retry, "none%": ""} {
		b.goes(address).reads("h3", want)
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
	b := visitContent(t, hostileContent(), "").reads("h3", markup).reads("h1 bdi", markup).shows(harm, "0")
	b.press("p / ( [ \\").reads("#list", "No decision matches.").press("Escape")
	b.click("h3 a").reads("#single h3", markup).reads("pre", markup+"\\u202e\n").reads(".outward").shows(harm, "0")
	b.shows(`document.querySelector("#single .origin").textContent.includes("\\u202e")`, "true")
}

func TestPageNamesItsProject(t *testing.T) {
	b := visit(t, shop(), "").reads("h1 bdi", "shop").shows("document.title", "Decisions in shop")
	b.click("h3 a").shows("document.title", retry+" · Decisions in shop")
}

func TestPageLeadsToTheCode(t *testing.T) {
	const links = `[...document.querySelectorAll(".outward")].map(a => a.textContent + " " + a.href).join("|")`
	b := visitContent(t, Content{Decisions: shop(), Locations: located()}, "").reads(".chip", "src/retry.go", "src/pay.go", "web/cart.js", "src/pay.go")
	b.click(".opener").reads("pre", "for range 3 {\n    try()\n").reads("figcaption small", "1 more line")
	b.shows(links, `1f3b9c2 "Retry" https://example.com/commit|#61 Retry charges https://example.com/pull|src/retry.go:10–12 https://example.com/lines`)
	b.goes("?path=src/retry.go").reads("h3", retry)
	b.goes("cart000000").reads(".hint code", "git why show cart000000")
}

func TestPageHasShortCardsThatOpen(t *testing.T) {
	all := shop()
	all[0].Because = strings.Repeat("The gateway limits the rate. ", 100)
	const isShort = `document.querySelector("article").offsetHeight < 130`
	b := visit(t, all, "").shows(isShort, "true").reads(".option")
	b.click(".lead").reads(".option", "a queue").shows(isShort, "false").shows("location.hash", "")
	b.click(".opener").reads(".option").press("o").reads(".option", "a queue")
}

func TestPageHasWeeksAndDays(t *testing.T) {
	all := numbered(14, 12*time.Hour) // back from Friday 2 January 2026
	b := visit(t, all, "").reads(".week bdi", "Week of 29 December 2025", "Week of 22 December 2025")
	b.reads(".day bdi", "Friday 2 January 2026", "Thursday 1 January 2026", "Wednesday 31 December 2025", "Tuesday 30 December 2025", "Monday 29 December 2025")
	b.click(".week a").shows("location.hash", "#?period=2026-W01").reads("#count", "9 of 14 decisions")
	b.shows(`document.getElementById("period").value`, "2026-W01")
	b.click(`.bars [title^="Thursday 1 January"]`).reads("h3", "Choice 1", "Choice 2").reads("#chosen a", "Thursday 1 January 2026")
	b.goes("?period=2025").reads("#count", "11 of 14 decisions")
	b.goes("?period=2025-99-99").reads("h3").goes("?period=9999-W99").reads("h3")
}

func TestPageTakesAnyDate(t *testing.T) {
	all := shop()
	all[0].Date, all[1].Date = time.Date(20260, 1, 1, 0, 0, 0, 0, time.UTC), time.Unix(0, 0)
	all = append(all, decision.Decision{ID: "none", Status: decision.Active})
	visit(t, all, "").reads(".week bdi", "Undated", "Week of 2 March 2026", "Week of 29 December 1969").reads(".axis span", "1991", "2026")
}

func TestPageShowsWhatMatched(t *testing.T) {
	all := shop()
	all[0].Because = strings.Repeat("Some words. ", 50) + "The réseau was queuing." + strings.Repeat(" More words.", 50)
	all[0].Files = []string{"a.go", "b.go", "c.go", "d.go", "e.go", "src/hooks"}
	all[0].Details = []decision.Field{{Key: "Warn", Value: "never on a Sunday"}}
	b := visit(t, all, "#?q=reseau+sundays").reads("dt", "Because", "Warn").reads("mark", "réseau", "Sunday").sees("mark")
	b.goes("?q=hooks").reads(".chip mark", "hooks")
	b.goes("?path=src/hooks/a.ts").reads(".chip.matched", "src/hooks")
}

func TestPageSideBarByKeyboard(t *testing.T) {
	b := visit(t, shop(), "").press("Tab Tab Tab Tab").reads(":focus", "Skip to the decisions")
	b.press("Tab ArrowLeft Enter").reads("h3", cart).reads("#chosen a", "Week of 30 March 2026")
	b.shows("document.activeElement.title", "Week of 30 March 2026: 1 decision").press("Enter").reads("h3", retry, cart, back)
	b.press("Tab Tab ArrowDown").reads("h3", retry, cart).press("Tab Tab ArrowDown Enter").reads("h3", retry).reads(":focus bdi", "src/")
	b.press("Escape f C A R T ArrowDown").reads(":focus bdi", "web/cart.js").press("Enter").reads("h3", cart)
	b.press("f").types("./src/").press("Enter").reads("h3", retry, back).reads("#chosen a", "src")
}

func TestPageOnAPhone(t *testing.T) {
	const fits = "document.documentElement.scrollWidth <= 360"
	b := visit(t, numbered(300, time.Hour), "")
	b.call("Emulation.setDeviceMetricsOverride", object{"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": true})
	b.reads("aside h2").click("#open-filters").click(`#paths [href$="=folder9"]`).reads("#close-filters", "Show 30 decisions")
	b.click("#close-filters").reads("aside h2").reads("#chosen a", "folder9").sees("#chosen a").shows(fits, "true")
	b.shows("scrollTo(0, 2000), scrollY", "2000").sees("#chosen a").sees("#search")
	b.click("#chosen a").reads("#count", "300 decisions")
}
