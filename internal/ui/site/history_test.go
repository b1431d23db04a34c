//go:build e2e && unix

package site

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

// place gives the position of the first card in sight, and the titles of it, of the open cards and of that with the focus.
const place = `(() => {
	const title = card => card?.querySelector("h3").textContent;
	const first = [...document.querySelectorAll("article")].find(card => card.getBoundingClientRect().top > 60);
	const open = [...document.querySelectorAll("article.open")];
	return [first?.getBoundingClientRect().top, title(first), open.map(title), title(document.activeElement.closest("article"))].join("|");
})()`

// isAt returns a script that gives "there" within a pixel of an earlier place, and else the present one.
func isAt(earlier string) string {
	top, titles, _ := strings.Cut(earlier, "|")
	return fmt.Sprintf(`(now => Math.abs(parseFloat(now) - %s) <= 1 && now.endsWith(%q) ? "there" : now)(%s)`, top, "|"+titles, place)
}

func (b *tab) isAt(earlier string) *tab {
	b.t.Helper()
	return b.shows(isAt(earlier), "there")
}

func TestPageOfTenThousand(t *testing.T) {
	const fewAreDrawn = `document.querySelectorAll("article").length < 300`
	b := visit(t, numbered(10000, 24*time.Hour), "").reads("#count", "10,000 decisions").shows(fewAreDrawn, "true")
	b.shows(`scrollTo(0, 1e9), [...document.querySelectorAll("h3")].at(-1).textContent`, "Choice 9999").shows(fewAreDrawn, "true")
	b.press("/ 9 9 9 9").reads("h3", "Choice 9999")
}

func TestPageReturnsToThePlace(t *testing.T) {
	b := visit(t, numbered(10000, time.Hour), "")
	b.eval("scrollTo(0, 0.8 * document.body.scrollHeight)")
	b.shows(`document.elementFromPoint(700, 400).closest("#list > div").hasChildNodes()`, "true").press("j j o j")
	deep := b.eval(place)
	if !regexp.MustCompile(`^[\d.]+\|Choice [78]\d{3}\|Choice \d+\|Choice \d+$`).MatchString(deep) {
		t.Fatalf("the reader is at %q", deep)
	}
	b.press("Enter").reads("#count").travels(-1).isAt(deep)
	b.travels(1).reloads().press("Escape").isAt(deep)
	b.press("p").shows("scrollY", "0").press("j j j j j j j j j j o")
	filtered := b.eval(place)
	b.travels(-1).isAt(deep).reloads().isAt(deep)
	b.travels(1).isAt(filtered)
}

func TestPageMakesAStepOfEachFilter(t *testing.T) {
	b := visit(t, shop(), "")
	b.press("/ r e").shows("location.hash", "#?q=re").press("t r y Enter").reads("h3", retry).shows("location.hash", "#?q=retry")
	b.press("f s r c Enter").shows("location.hash", "#?q=retry&path=src")
	b.press("Escape Escape p p").shows("location.hash", "#?view=paths")
	for _, address := range []string{"#?", "#?q=retry&path=src", "#?q=retry", ""} {
		b.travels(-1).shows("location.hash", address)
	}
	b.reads("h3", retry, cart, back).shows(`document.getElementById("search").value`, "")
}
