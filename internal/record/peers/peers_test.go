package peers_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/peers"
)

const pooled = `Keep one connection

The proxy drops
idle sockets.

Context: a paragraph that only looks like trailers

Limit: one writer
Ruled-out: a pool | leaks when a || b
  is true
Warn: never close it
Blast: local
Supersedes: r-older01
Expires: 2027-2-1
Record-Id: r-pool001
Signed-off-by: Dev <dev@example.com>
`

func TestCommitLore(t *testing.T) {
	want := []decision.Record{{ID: "r-pool001", Body: decision.Body{
		Text:        "Keep one connection",
		Because:     "The proxy drops idle sockets. Context: a paragraph that only looks like trailers",
		Rejected:    []decision.Rejection{{Option: "a pool", WhyNot: "leaks when a || b is true"}},
		Constraints: []string{"one writer"},
		Supersedes:  []string{"r-older01"},
		Expires:     "2027-02-01",
		Source:      "commitlore",
		Extra:       []decision.Field{{Key: "Warn", Value: "never close it"}, {Key: "Blast", Value: "local"}},
	}}}
	subject, body, _ := strings.Cut(pooled, "\n\n")
	_, note, _ := strings.Cut(body, "trailers\n\n")
	for name, got := range map[string][]decision.Record{
		"message":     peers.FromMessage(pooled),
		"CRLF":        peers.FromMessage("\ufeff" + strings.ReplaceAll(pooled, "\n", "\r\n")),
		"cherry-pick": peers.FromMessage(pooled + "(cherry picked from commit 1f3b9c2)\n"),
		"co-author":   peers.FromMessage(pooled + "\nCo-authored-by: Dev <dev@example.com>\n"),
		"note":        peers.FromNote(note, subject, body),
	} {
		if d := cmp.Diff(want, got); d != "" {
			t.Errorf("%s: %s", name, d)
		}
	}
}

func TestLore(t *testing.T) {
	got := peers.FromMessage("Poll\n\nLore-id: A1B2C3D4\nConstraint: no threads\nRejected: a queue\nSupersedes: 0badf00d\nDirective: keep it\n")
	want := []decision.Record{{ID: "a1b2c3d4", Body: decision.Body{
		Text: "Poll", Rejected: []decision.Rejection{{Option: "a queue"}}, Constraints: []string{"no threads"},
		Supersedes: []string{"0badf00d"}, Source: "lore", Extra: []decision.Field{{Key: "Directive", Value: "keep it"}},
	}}}
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
}

func TestWhatIsARecord(t *testing.T) {
	const log = "commit 1f3b9c2\nAuthor: Dev\nDate:   today\n\n"
	for message, want := range map[string]string{
		"Limit: the subject":                                                                      "",
		"fix: a bug\n\nSigned-off-by: Dev\nFixes: #12":                                            "",
		"Tidy\n\nVerified: Jenkins\nChange-Id: I12\nX-Mailer: b4":                                 "",
		"Tidy\n\nSupersedes: #123\nUndo: git revert\nExpires: never":                              "",
		"Tidy\n\nLimit: a sentence that\ngoes on":                                                 "",
		"Tidy\n\nLimit: not last\n\nSome prose.":                                                  "",
		"Tidy\n\nlimit: the queue to ten":                                                         "",
		"Tidy\n\nConstraint: no id\nRejected: so not Lore's":                                      "",
		"Tidy\n\nLore-id: nonsense\nRecord-Id: 12":                                                "",
		"Document it\n\n    Record-Id: r-example\n\nAs shown above.":                              "",
		"No id\n\nRuled-out: a | b":                                                               "=No id/",
		"Two\n\nBoth.\n\nRecord-Id: r-first1\n\nRecord-Id: r-second":                              "r-first1=Two/Both. r-second=Two/Both.",
		"List\n\nBecause:\n\n* this\n\nRecord-Id: r-listed":                                       "r-listed=List/Because: * this",
		"PR (#1)\n\n* A\n\nOne.\n\nLore-id: 0000000a\n\n* B\n\nWarn: x":                           "0000000a=A/One. =B/",
		"Squashed\n\n" + log + "    A\n\n    One.\n\n    Record-Id: r-first1\n\n" + log + "    B": "r-first1=A/One.",
	} {
		var got []string
		for _, r := range peers.FromMessage(message) {
			got = append(got, r.ID+"="+r.Text+"/"+r.Because)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, want %q", message, got, want)
		}
	}
}

func TestJoin(t *testing.T) {
	older := peers.FromMessage(pooled)[0]
	newer := peers.FromMessage("Extend it\n\nLimit: one writer\nLimit: one host\nWarn: slow\nBlast: system\nExpires: when we shard\nRecord-Id: r-pool001")[0]
	want := peers.FromMessage(pooled)[0]
	want.Constraints, want.Expires = []string{"one writer", "one host"}, "when we shard"
	want.Extra = []decision.Field{{Key: "Warn", Value: "never close it"}, {Key: "Blast", Value: "system"}, {Key: "Warn", Value: "slow"}}
	if d := cmp.Diff(want, peers.Join(older, newer)); d != "" {
		t.Error(d)
	}
	if d := cmp.Diff(peers.FromMessage(pooled)[0], peers.Join(older, older)); d != "" {
		t.Errorf("a mirror changed the record: %s", d)
	}
}

func BenchmarkOrdinaryMessage(b *testing.B) {
	message := "net: close idle sockets\n\n" + strings.Repeat("A line of prose that explains the change at some length.\n", 12) + "\nSigned-off-by: Dev <dev@example.com>\n"
	for b.Loop() {
		peers.FromMessage(message)
	}
}
