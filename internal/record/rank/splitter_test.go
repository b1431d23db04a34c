package rank

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSplitterWords(t *testing.T) {
	for text, want := range map[string][]string{
		"retryCount":                   {"retri", "count", "retrycount"},
		"RETRY_COUNT = x":              {"retri", "count", "retrycount"},
		"the Cafés of 0123456789abcde": {"cafe"},
	} {
		var got []string
		new(Splitter).Words(text, func(term string) { got = append(got, term) })
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}

func TestTermsOfAQuestion(t *testing.T) {
	want := []Term{{Text: "scroll"}, {Text: "bar"}, {Text: "scrollbar", Joined: true}, {Text: "blank", Synonyms: []string{"empti"}}}
	if diff := cmp.Diff(want, Terms("Why is the scroll bar so blank?")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
