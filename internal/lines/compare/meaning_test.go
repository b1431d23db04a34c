package compare

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/internal/git/history"
)

// patchOf takes a path, its old text and its new one for each file.
func patchOf(files ...string) *Patch {
	r := NewReader(&history.Reader{})
	var changes []history.Change
	for ; len(files) > 0; files = files[3:] {
		path := files[0]
		for _, text := range files[1:3] {
			r.files[version{path, text}] = &File{Path: path, ID: text, Lines: strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })}
		}
		changes = append(changes, history.Change{Path: path, OldPath: path, Old: files[1], New: files[2]})
	}
	p := r.Patch(changes)
	p.turnover = []turnover{}
	for _, c := range p.Changes {
		p.turnover = append(p.turnover, turnoverOf(r.files[version{c.Path, c.Old}], r.files[version{c.Path, c.New}]))
	}
	return p
}

func kindOf(t *testing.T, p *Patch, path string, line int) Kind {
	t.Helper()
	moves, err := p.Follow(path, []int{line})
	if err != nil {
		t.Fatal(err)
	}
	kind, err := p.Kind(moves[line])
	if err != nil {
		t.Fatal(err)
	}
	return kind
}

func TestKindOfAnEdit(t *testing.T) {
	for _, c := range []struct {
		path, old, current string
		want               Kind
	}{
		{"a.py", "send(card,  total)", "send(\n    card, total\n)", Same},
		{"a.py", "send(card, 'once')", "send(\n    card,\n    \"once\",\n)", Restyled},
		{"a.py", "insure(parcel)  # noqa: B306", "insure(parcel)", Restyled},
		{"a.py", "# Wait for the gatewy.", "# Wait for the gateway to answer.", Restyled},
		{"a.py", "batch_size = 50", "batch_size: int = 50", Restyled},
		{"a.py", "trays: t.Optional[int] = 4", "trays: int | None = 4", Restyled},
		{"a.py", "def ship(parcel, carrier=None):", "def ship(parcel: Parcel, carrier: 'Carrier' = None) -> str:", Restyled},
		{"a.py", "reply = fallback", `reply = t.cast("C | str", fallback)`, Restyled},
		{"a.py", `fail("parcel is too heavy")`, `fail(_("parcel is too heavy"))`, Restyled},
		{"a.py", `fail("parcel is to heavy")`, `fail("parcel is too heavy")`, Restyled},
		{"a.py", `fail("no file %s here" % name)`, `fail(f"no file {name} here")`, Restyled},
		{"a.py", `fail(f"no file {name} here")`, `fail(_("no file {name} here").format(name=name))`, Restyled},
		{"a.js", "var waiting = jobs.slice();", "const waiting = jobs.slice()", Restyled},
		{"a.js", `fail("no file " + name + " is here")`, "fail(`no file ${name} is here`)", Restyled},
		{"a.js", "jobs.map(function (job) { job.retry(3) })", "jobs.map(job => job.retry(3))", Restyled},
		{"a.ts", "const limits = load(file)", "const limits: Map<string, number> = load(file) as Limits", Restyled},
		{"a.java", "List<String> names = new ArrayList<String>(16);", "final var names = new ArrayList<>(16);", Restyled},
		{"a.go", "var limit int32 = maxSize", "limit := maxSize", Restyled},
		{"a.go", "func store(value interface{}, key string) {", "func store(value any, key string) {", Restyled},
		{"a.rs", `("carp", &["*.carp"]),`, `(&["carp"], &["*.carp"]),`, Restyled},
		{"a.java", "total = (long) first + (Price) second;", "total = first + second;", Restyled},
		{"a.js", "rows.map(function (row) { return row.id; });", "rows.map((row) => row.id);", Restyled},
		{"a.ts", "const size = job.size!;", "const size = job.size;", Restyled},
		{"a.go", "os.Chmod(secret, 0600)", "os.Chmod(secret, 0o600)", Restyled},
		{"a.sh", `rm -r "$target/cache"`, `rm -r "${target}/cache"`, Restyled},
		{"a.yml", "cache: 'pip'", "cache: pip", Restyled},
		{"a.md", "We keep the sttae in files.", "We keep the state in *files*.", Restyled},

		{"a.py", "batch_size: int = 50", "batch_size: int = 200", Changed},
		{"a.py", "if parcel.weight > limit:", "if parcel.weight >= limit:", Changed},
		{"a.py", "if parcel.insured(value):", "if not parcel.insured(value):", Changed},
		{"a.py", "total = price - discount", "total = discount - price", Changed},
		{"a.py", "total = (price + tax) * count", "total = price + tax * count", Changed},
		{"a.py", "digest = hashlib.md5(content)", "digest = hashlib.sha256(content)", Changed},
		{"a.py", "get(url, verify=True)", "get(url, verify=False)", Changed},
		{"a.py", "get(url, headers)", "get(url, headers, retries=9)", Changed},
		{"a.py", `fail("wait 30 seconds first")`, `fail("wait 60 seconds first")`, Changed},
		{"a.py", `open(path, encoding="utf8")`, `open(path, encoding="latin1")`, Changed},
		{"a.py", `columns = row.split(" ")`, `columns = row.split("")`, Changed},
		{"a.js", "const pattern = /^a b+$/;", "const pattern = /^ab+$/;", Changed},
		{"a.py", "remaining = rows[1:]", "remaining = rows[:1]", Changed},
		{"a.java", "public synchronized void stop() {", "public void stop() {", Changed},
		{"a.js", "retryMode: Mode.Fast,", "retryMode: Mode.Safe,", Changed},
		{"a.js", "if (visitor.badge) {", "if (!visitor.badge) {", Changed},
		{"a.c", "strncpy(name, input, size);", "strlcpy(name, input, size);", Changed},
		{"a.go", "return retry(card, fixedDelay)", "return retry(card, backoff)", Changed},
		{"a.yml", "runs-on: linux-20.04", "runs-on: linux-24.04", Changed},
		{"a.yml", "strategy: rolling", "strategy: recreate", Changed},

		{"a.py", "verify(card, amount)", "# verify(card, amount)", Gone},
		{"a.go", "verify(card, amount)", "/*\nverify(card, amount)\n*/", Gone},
		{"a.c", "verify(card, amount);", "#if 0\nverify(card, amount);\n#endif", Gone},
		{"a.sql", "CHECK (amount > minimum)", "-- CHECK (amount > minimum)", Gone},
		{"a.py", "verify(card, amount)", "notify(shop)", Gone},
	} {
		around := func(text string) string { return "prepare_everything\n" + text + "\nfinish_everything\n" }
		if got := kindOf(t, patchOf(c.path, around(c.old), around(c.current)), c.path, 2); got != c.want {
			t.Errorf("%s: %q to %q is of kind %d, want %d", c.path, c.old, c.current, got, c.want)
		}
	}
}

func TestOnlyADefinitionRenames(t *testing.T) {
	const use = "def ship(box):\n    prepare(box)\n    total = price_by_weight(box, rates)\n    return total\n"
	const library = "def price_by_weight(box, rates):\n    grams = box.weight * 1000\n    return grams * rates.per_gram\n"
	renamed := strings.NewReplacer("price_by_weight", "postage").Replace
	got := []Kind{
		kindOf(t, patchOf("a.py", use, strings.ReplaceAll(use, "box", "parcel")), "a.py", 3),
		kindOf(t, patchOf("a.py", use, renamed(use), "b.py", library, renamed(library)), "a.py", 3),
		kindOf(t, patchOf("a.py", use, renamed(use)), "a.py", 3),
	}
	if diff := cmp.Diff([]Kind{Restyled, Restyled, Changed}, got); diff != "" {
		t.Errorf("kinds (-want +got):\n%s", diff)
	}
}

func TestMovesBetweenFiles(t *testing.T) {
	const guard = "if parcel.weight_kg > carrier.limit:\n    refuse_shipment(parcel, reason)\n"
	const rest = "label = print_label(parcel)\ncollect(parcel, label)\n"
	got := []Kind{
		kindOf(t, patchOf("a.py", guard+rest, rest, "b.py", "import os\n", "import os\n"+guard), "a.py", 1),
		kindOf(t, patchOf("a.py", guard+rest, "", "lib/b.py", "", guard+rest), "a.py", 1),
		kindOf(t, patchOf("a.py", guard+rest, rest, "tests/test_a.py", "", guard), "a.py", 1),
		kindOf(t, patchOf("a.py", guard+rest, rest, "README.md", "", guard), "a.py", 1),
	}
	if diff := cmp.Diff([]Kind{Moved, Moved, Gone, Gone}, got); diff != "" {
		t.Errorf("kinds (-want +got):\n%s", diff)
	}
}

func TestALineThatLeavesItsBlockIsFound(t *testing.T) {
	const old = "def sync(jobs):\n    log.start()\n    for job in jobs:\n        job.run()\n        lock.renew()\n        job.report(done)\n"
	const current = "def sync(jobs):\n    lock.renew()\n    log.start()\n    for job in jobs:\n        job.run()\n        job.report(done)\n"
	if got := kindOf(t, patchOf("a.py", old, current), "a.py", 5); got != Moved {
		t.Errorf("the hoisted line is of kind %d", got)
	}
}

func TestALineThatFallsOutOfItsBlockHasChanged(t *testing.T) {
	const old = "def fetch(url):\n    if status(url) >= 500:\n        sleep(30)\n        raise RetryLater(url)\n"
	if got := kindOf(t, patchOf("a.py", old, strings.Replace(old, "    raise", "raise", 1)), "a.py", 4); got != Changed {
		t.Errorf("the line is of kind %d", got)
	}
}

func TestCodeThatGoesIntoTheTestsOfItsFileIsGone(t *testing.T) {
	const line, code, tests = "    retry_charge(order, 3);\n", "fn pay(order: &Order) {\n    start(order);\n", "}\n#[cfg(test)]\nmod tests {\n    fn works() {\n"
	if got := kindOf(t, patchOf("a.rs", code+line+tests+"    }\n}\n", code+tests+"    "+line+"    }\n}\n"), "a.rs", 3); got != Gone {
		t.Errorf("the line is of kind %d", got)
	}
}

func TestWhatLooksLikeACommentAndIsNone(t *testing.T) {
	f := &File{Path: "a.js", Lines: []string{`glob("src/*.js") // all`, `fetch("http://a.example")`, `match(lib/*, x)`, `end() /* a */ + 1`}}
	want := []string{`glob("src/*.js") `, f.Lines[1], f.Lines[2], `end()  + 1`}
	if diff := cmp.Diff(want, []string{f.Code(1), f.Code(2), f.Code(3), f.Code(4)}); diff != "" {
		t.Errorf("code (-want +got):\n%s", diff)
	}
}
