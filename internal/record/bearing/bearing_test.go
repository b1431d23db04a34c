package bearing

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

type record map[string]decision.Body

func rejecting(text string, options ...string) decision.Body {
	return decision.Body{Text: text, Rejected: lists.Map(options, func(option string) decision.Rejection {
		return decision.Rejection{Option: option, WhyNot: "it costs too much"}
	})}
}

// shop has three decisions, and so many more about other things.
func shop(others int) record {
	r := record{
		"retry":    rejecting("Retry a charge three times with a fixed delay", "a circuit breaker", "exponential backoff"),
		"sessions": rejecting("Keep sessions in process", "Redis"),
		"money":    rejecting("Store amounts as integer cents", "floating point"),
	}
	for i := range others {
		r[fmt.Sprint("other", i)] = rejecting(fmt.Sprintf("Give widget%d a gadget%d", i%97, i%89), fmt.Sprintf("a gizmo%d", i%83))
	}
	return r
}

func (r record) asker() func(prompt string) []Hit {
	var distiller Distiller
	ids := slices.Sorted(maps.Keys(r))
	gists := lists.Map(ids, func(id string) Gist {
		body := r[id]
		return distiller.Gist(&body, nil)
	})
	return func(prompt string) []Hit {
		ranker := NewRanker(prompt)
		if ranker == nil {
			return nil
		}
		for i, id := range ids {
			ranker.Add(id, gists[i])
		}
		return ranker.Hits(func(id string) []decision.Rejection { return r[id].Rejected })
	}
}

func idsOf(hits []Hit) string {
	return strings.Join(lists.Map(hits, func(h Hit) string { return h.ID }), " ")
}

func TestAnswersAlikeInRecordsOfAnySize(t *testing.T) {
	for _, others := range []int{0, 100, 10_000} {
		ask := shop(others).asker()
		for prompt, want := range map[string]string{
			"Use exponential backoff when a charge fails": "retry",
			"USE EXPONENTIAL BACKOFF":                     "retry",
			"Move the sessions to Redis":                  "sessions",
			"Switch to floating point for the amounts":    "money",
			"":                                        "",
			"yes, go on":                              "",
			"Run the tests three times and fix them":  "",
			"Keep going, and store the output":        "",
			"What is the point of this function?":     "",
			"Translate the landing page into Spanish": "",
		} {
			if got := idsOf(ask(prompt)); got != want {
				t.Errorf("among %d others, %q brings %q, want %q", others, prompt, got, want)
			}
		}
	}
}

func TestNamesTheOptionThatIsAskedFor(t *testing.T) {
	hits := shop(0).asker()("Use exponential backoff")
	if len(hits) != 1 || hits[0].Rejection != 1 {
		t.Errorf("got %+v, want the second option of one decision", hits)
	}
}

func TestReadsBothEndsOfALongPrompt(t *testing.T) {
	ask, pasted := shop(0).asker(), strings.Repeat("état 200 ok\n", 1000)
	const request = " Use Redis for the sessions. "
	for _, prompt := range []string{request + pasted, pasted + request} {
		if got := idsOf(ask(prompt)); got != "sessions" {
			t.Errorf("got %q", got)
		}
	}
	if got := idsOf(ask(pasted + request + pasted)); got != "" {
		t.Errorf("the middle brought %q", got)
	}
}

func TestProposals(t *testing.T) {
	for prompt, want := range map[string][]string{
		"Use Kafka.":                     {"kafka"},
		"Replace cron with the Kafka":    {"kafka"},
		"Move it to Kafka":               {"kafka"},
		"Talk to Kafka":                  nil,
		"Change nothing. Talk to Kafka.": nil,
	} {
		if diff := cmp.Diff(want, proposals(prompt)); diff != "" {
			t.Errorf("%q: %s", prompt, diff)
		}
	}
}

func TestAnyPromptBringsAtMostThreeDecisionsOnce(t *testing.T) {
	ask := shop(200).asker()
	words := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"use", "gizmo1", "gizmo2", "widget1", "Redis", "\xff", "a."}))
	rapid.Check(t, func(t *rapid.T) {
		ids := strings.Fields(idsOf(ask(strings.Join(rapid.SliceOf(words).Draw(t, "words"), " "))))
		if len(ids) > 3 || len(lists.Unique(slices.Clone(ids))) != len(ids) {
			t.Fatalf("got %q", ids)
		}
	})
}
