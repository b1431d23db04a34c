package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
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

// offerValues offers nothing where the repository cannot be read: a shell that
// is completing has no place for an error.
func offerValues(ctx context.Context, v *kong.Value, typed string) offer {
	switch kind := v.Tag.Get("complete"); kind {
	case "path", "rev", "remote":
		return offer{kind: kind}
	case "command":
		return offerCommands()
	case "id":
		return offerIDs(ctx, typed)
	}
	o := offer{kind: "word"}
	for _, word := range v.EnumSlice() {
		if word != "" {
			o.candidates = append(o.candidates, candidate{word: word})
		}
	}
	return o
}

func offerIDs(context.Context, string) offer { return offer{kind: "id"} }
