package searchrules

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/russian"
)

func TestParse(t *testing.T) {
	for typed, want := range map[string]Query{
		`Retry  "Fixed   delay" now`: {Phrases: []string{"fixed delay"}, Words: []string{"retry", "now"}},
		`“one two”„three“`:           {Phrases: []string{"one two", "three"}},
		`"still typ`:                 {Words: []string{"still", "typ"}},
		`"" " "`:                     {},
	} {
		if diff := cmp.Diff(want, Parse(typed), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s: %s", typed, diff)
		}
	}
}

func TestNames(t *testing.T) {
	for typed, want := range map[string]bool{
		"6120m9x4q1": true, " #6120M9X4Q1 ": true, "#6120m": true, "6120m": false, "#6120": false, "#6120m9x4q1 retry": false, "#": false,
	} {
		if got := Parse(typed).Names("6120m9x4q1"); got != want {
			t.Errorf("%q: got %v", typed, got)
		}
	}
}

func TestCommonWordsAreThoseOfTheStemmers(t *testing.T) {
	for list, isStopWord := range map[string]func(string) bool{"common": english.IsStopWord, "commonRussian": russian.IsStopWord} {
		for _, word := range All().Words[list] {
			if !isStopWord(word) {
				t.Errorf("%q is no stop word", word)
			}
		}
	}
}
