package cli

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

func offerCommands() offer {
	o := offer{kind: "word"}
	for _, c := range commands() {
		o.candidates = append(o.candidates, candidate{c.name, c.summary})
	}
	return o
}

// offerCommandsOrFiles turns to files once no command fits, for "git why PATH".
func offerCommandsOrFiles(typed string) offer {
	o := offerCommands()
	if !slices.ContainsFunc(o.candidates, func(c candidate) bool { return strings.HasPrefix(c.word, typed) }) {
		return offer{kind: "path"}
	}
	return o
}

func offerFlags(model *kong.Node) offer {
	o := offer{kind: "word"}
	for _, flag := range model.Flags {
		if !flag.Hidden {
			summary, _, _ := strings.Cut(strings.ReplaceAll(flag.Help, "`", ""), ". ")
			o.candidates = append(o.candidates, candidate{"--" + flag.Name, strings.TrimSuffix(summary, ".")})
		}
	}
	return o
}

func offerValues(ctx context.Context, v *kong.Value, typed string) offer {
	switch kind := v.Tag.Get("complete"); kind {
	case "path", "rev", "remote":
		return offer{kind: kind}
	case "command":
		return offerCommands()
	case "id", "pending":
		return offerIDs(ctx, typed, kind == "pending")
	}
	o := offer{kind: "word"}
	for _, word := range v.EnumSlice() {
		if word != "" {
			o.candidates = append(o.candidates, candidate{word: word})
		}
	}
	return o
}

// offerIDs offers nothing where the repository cannot be read: a shell that is
// completing has no place for an error.
func offerIDs(ctx context.Context, typed string, pendingOnly bool) offer {
	o := offer{kind: "id"}
	repo, err := why.Open(ctx, ".", why.Options{})
	if err != nil {
		return o
	}
	decisions, _ := repo.Complete(ctx, typed)
	for _, d := range decisions {
		// Anyone who can push may choose an id, and bash inserts it unquoted.
		if (!pendingOnly || d.Status == decision.Pending) && !strings.ContainsFunc(d.ID, needsQuotes) {
			o.candidates = append(o.candidates, candidate{d.ID, term.Truncate(term.Escape(phrase.Caption(d)), 60)})
		}
	}
	return o
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
}
