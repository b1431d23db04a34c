package compare

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// Each line of current begins with the link that it should get: "3" for old
// line 3, "3-5" for a join, "~3" for an edit, "+" for a new line, "?" for any.
var matchCases = []struct{ name, old, current string }{
	{"white space", `
func pay(card Card) error {
	return charge(card, 3)
}`, `
1 |func pay( card Card ) error {
2 |    return charge(card,3)
3 |}`},
	{"small edits", `
timeout = 30
result = fetch(request, attempts)
log.info("fetched")`, `
~1|timeout = 45
~2|outcome = fetch(request, attempts + 1)
3 |log.info("fetched")`},
	{"replaced in place", `
name = "checkout"
timeout = 30
log.Info("starting server")
region = "eu-west"`, `
1 |name = "checkout"
+ |retries = 5
+ |cache.Purge(staleKeys)
4 |region = "eu-west"`},
	{"settings with other values", `
timeout = 30
retries = 3
host = 'localhost'
delay = 5`, `
~1|timeout = 60
+ |# The gateway is slow at night.
~2|retries = 4 # at most
~3|host = 'db.example.com'
+ |workers = 8`},
	{"a setting in a section that replaced its own", `
[cache]
size = 30
mode = lazy`, `
+ |[uploads]
+ |size = 9000
+ |mode = strict`},
	{"wrapped", `
total = compute_payload(request, attempts, clock)`, `
1 |total = compute_payload(
1 |    request, attempts,
1 |    clock
1 |)`},
	{"wrapped with a trailing comma", `
total = compute_payload(request, 'fast')`, `
~1|total = compute_payload(
~1|    request,
~1|    "fast",
~1|)`},
	{"joined", `
if (isReady(queue) &&
    hasRoom(buffer))
{
    flush(buffer);
}`, `
1-3|if (isReady(queue) && hasRoom(buffer)) {
4 |    flush(buffer);
5 |}`},
	{"wrapped and edited at once", `
start(server)
reply = send_request(remote_address, payload_bytes, timeout_seconds)`, `
1 |start(server)
~2|reply = send_request(remote_address,
~2|    payload_bytes, timeout_seconds,
+ |    trace=True)`},
	{"a comment filled anew", `
// The gateway limits the rate, so we retry
// three times and then give up for good.`, `
1 |// The gateway limits the
1-2|// rate, so we retry three times
2 |// and then give up for good.`},
	{"functions swapped", `
func load() error {
	readSettings(path)
	return nil
}

func save() error {
	writeSettings(path)
	return nil
}`, `
6 |func save() error {
7 |	writeSettings(path)
8 |	return nil
9 |}
? |
1 |func load() error {
2 |	readSettings(path)
3 |	return nil
4 |}`},
	{"a function replaced by another", `
package store

func load(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return nil
}

var version = "1.2"`, `
1 |package store
2 |
+ |func Notify(user User) error {
+ |	_, err := mailer.Send(user.Address, greeting)
+ |	if err != nil {
+ |		return err
+ |	}
+ |	return nil
+ |}
? |
11|var version = "1.2"`},
	{"a sibling written after the pattern, above", `
@Test
void savesUser() {
    Store store = openStore();
    store.put(user);
    assertTrue(store.isSaved());
}`, `
+ |@Test
+ |void savesOrder() {
+ |    Store store = openStore();
+ |    store.put(order);
+ |    assertTrue(store.isSaved());
+ |}
+ |
1 |@Test
2 |void savesUser() {
3 |    Store store = openStore();
4 |    store.put(user);
5 |    assertTrue(store.isSaved());
6 |}`},
	{"a copy below, while the original is edited", `
def save_user(store):
    store.begin_transaction()
    store.put(user, retries=1)
    store.commit_transaction()
    return None

DEFAULT_REGION = "eu"`, `
1 |def save_user(store):
2 |    store.begin_transaction()
~3|    store.put(user, retries=2)
4 |    store.commit_transaction()
5 |    return None
? |
+ |def save_order(store):
+ |    store.begin_transaction()
+ |    store.put(order, retries=1)
+ |    store.commit_transaction()
+ |    return None
? |
7 |DEFAULT_REGION = "eu"`},
	{"a copy takes nothing from a line that is edited where it stands", `
def save_user(store):
    store.begin_transaction()
    store.flush(retries=1)
    store.commit_transaction()`, `
1 |def save_user(store):
2 |    store.begin_transaction()
~3|    store.flush(retries=2)
4 |    store.commit_transaction()
+ |
+ |def save_order(store):
+ |    store.begin_transaction()
+ |    store.flush(retries=1)
+ |    store.commit_transaction()`},
	{"a block wrapped in a condition", `
func run() {
	startWorkers(pool)
}`, `
1 |func run() {
+ |	if enabled {
2 |		startWorkers(pool)
+ |	}
3 |}`},
	{"a header follows its body", `
open(socket);
if (buffer.length > 0) {
    sendPending(socket);
    resetTimer(socket);
}`, `
1 |open(socket);
~2|if (!queue.isEmpty()) {
3 |    sendPending(socket);
4 |    resetTimer(socket);
5 |}`},
	{"a common line does not move alone", `
func first() error {
	prepareCache()
	return nil
}
func second() {
	warmIndex()
}`, `
~1|func first() {
2 |	prepareCache()
4 |}
~5|func second() error {
6 |	warmIndex()
+ |	return nil
7 |}`},
	{"imports keep their identity", `
import os
import sys

import requests`, `
1 |import os
+ |import shutil
2 |import sys
+ |import time
3 |
4 |import requests`},
	{"a common line stays in a block that stays", `
if (is_duplicate(entry))
	return 0;
insert(tree, entry);`, `
~1|if (is_duplicate(entry)) {
+ |	free(entry);
2 |	return 0;
+ |}
3 |insert(tree, entry);`},
	{"a formatter changes quotes and separators", `
params = [
  'tag',
  'access'
]`, `
1 |params = [
~2|  "tag",
~3|  "access",
~4|];`},
	{"a paragraph is edited and filled anew", `
# The lockfile pins each dependency, but the manifest is the source of
# truth for ranges. When both agree the lockfile wins, and nothing gets
# installed.`, `
~1|# The lockfile pins each direct or indirect dependency, but the
~2|# manifest is the source of truth for ranges. When both agree the
~2|# lockfile wins, and nothing gets installed.
+ |# Ask the release team before you regenerate it.`},
	{"a function is replaced while its file is indented anew", `
func refund(ctx context.Context) error {
	mu.Lock()
	defer mu.Unlock()
	entry, err := ledger.Reverse(ctx, lastCharge)
	receipt, err := printer.Render(ctx, reversal)
	balance, err := accounts.Credit(ctx, amount)
}`, `
+ |func notify(ctx context.Context) error {
+ |  mu.Lock()
+ |  defer mu.Unlock()
+ |  address, err := directory.Lookup(ctx, customer)
+ |  letter, err := templates.Fill(ctx, greeting)
+ |  ticket, err := mailer.Send(ctx, envelope)
+ |}`},
	{"a function hands its body to a new one", `
func Open(path string) (*File, error) {
	handle, err := system.Acquire(path, defaultMode)
	return wrapHandle(handle), err
}`, `
1 |func Open(path string) (*File, error) {
+ |	return OpenMode(path, 0)
+ |}
+ |
+ |func OpenMode(path string, mode int) (*File, error) {
2 |	handle, err := system.Acquire(path, defaultMode)
3 |	return wrapHandle(handle), err
4 |}`},
	{"a condition is rewritten around the same body", `
def parse(text):
    if not validate_number(text):
        return None
    return Decimal(text)`, `
1 |def parse(text):
~2|    if text is None:
3 |        return None
4 |    return Decimal(text)`},
	{"text without spaces", `
说明
网关已经限制了速率所以重试三次`, `
1 |说明
~2|网关已经限制了速率所以重试五次`},
}

func (l Link) notation() string {
	text := fmt.Sprint(l.From)
	if l.To > l.From {
		text += fmt.Sprint("-", l.To)
	}
	if l.Edited {
		text = "~" + text
	}
	if l.From == 0 {
		text = "+"
	}
	return text
}

func TestMatch(t *testing.T) {
	for _, c := range matchCases {
		t.Run(c.name, func(t *testing.T) {
			var current, marks, want, got []string
			for _, line := range strings.Split(c.current, "\n")[1:] {
				mark, text, _ := strings.Cut(line, "|")
				current, marks = append(current, text), append(marks, strings.TrimSpace(mark))
			}
			for i, l := range Match(strings.Split(c.old, "\n")[1:], current) {
				if marks[i] != "?" {
					want, got = append(want, marks[i]+" "+current[i]), append(got, l.notation()+" "+current[i])
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("links (-want +got):\n%s", diff)
			}
		})
	}
}

// Whatever the two texts, a link stays within the old one, and an unedited
// line holds nothing that its old lines did not.
func TestMatchOnAnyText(t *testing.T) {
	piece := rapid.SampledFrom([]string{"", " ", "\t", "{", "}", "(", ")", ",", ";", `"`, `\`, "#", "//", "if ", "end", "retry", "limit", "é", "\xff"})
	line := rapid.Map(rapid.SliceOfN(piece, 0, 5), func(pieces []string) string { return strings.Join(pieces, "") })
	ink := func(lines ...string) string {
		return without(strings.Join(lines, ""), func(r rune) bool { return !isWordRune(r) })
	}
	rapid.Check(t, func(t *rapid.T) {
		old, current := rapid.SliceOfN(line, 0, 60).Draw(t, "old"), rapid.SliceOfN(line, 0, 60).Draw(t, "current")
		for n, l := range Match(old, current) {
			if l.From < 0 || l.To < l.From || l.To > len(old) {
				t.Fatalf("line %d has link %+v", n+1, l)
			}
			if l.From > 0 && !l.Edited && !strings.Contains(ink(old[l.From-1:l.To]...), ink(current[n])) {
				t.Fatalf("line %d passes for an unedited %+v", n+1, l)
			}
		}
	})
}

func numbered(format string, count int) []string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf(format, i)
	}
	return lines
}

func BenchmarkMatch(b *testing.B) {
	old := numbered("limit_%d = lookup(table, key)", 10_000)
	edited := append([]string{"import cache"}, old...)
	edited[5000] += " + 1"
	for name, current := range map[string][]string{"two edits": edited, "every line edited": numbered("limit_%d = find(table, key)", 10_000)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Match(old, current)
			}
		})
	}
}
