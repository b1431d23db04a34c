package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// completeCmd is the hidden command that the completion scripts call.
type completeCmd struct {
	Words []string `arg:"" help:"The words after \"why\", of which the last is being typed."`
}

func (*completeCmd) Help() string {
	return "The first line says what is expected: `path`, `rev` and `remote` leave it to the shell, and `word` or `id` " +
		"is followed by one candidate a line, with a description after a tab."
}

func (*completeCmd) Examples() string { return "git why complete -- show 7k" }

// An offer is what may take the place of the word being typed.
type offer struct {
	kind       string
	candidates []candidate
}

type candidate struct{ word, description string }

func (c *completeCmd) Run(ctx context.Context, out *output) error {
	last := len(c.Words) - 1
	found, typed := complete(ctx, c.Words[:last], c.Words[last])
	out.printf("%s\n", found.kind)
	for _, c := range found.candidates {
		if strings.HasPrefix(c.word, typed) {
			out.printf("%s\t%s\n", c.word, c.description)
		}
	}
	return nil
}

// complete returns the offer for the word current, and the part of that word
// which a candidate has to begin with.
func complete(ctx context.Context, before []string, current string) (offer, string) {
	cmd, args := completedCommand(before)
	model := cmd.parser(kong.Embed(&globalFlags{})).Model.Node
	at := locate(model, args)
	name, value, hasValue := strings.Cut(current, "=")
	switch {
	case at.flag != nil:
		return offerValues(ctx, at.flag.Value, current), current
	case !at.flagsEnded && hasValue && valueFlag(model, name) != nil:
		return offerValues(ctx, valueFlag(model, name).Value, value), value
	case !at.flagsEnded && strings.HasPrefix(current, "-"):
		return offerFlags(model), current
	case commandIndex(before) == len(before):
		return offerCommandsOrFiles(current), current
	case len(model.Positional) > 0:
		arg := model.Positional[min(at.argument, len(model.Positional)-1)]
		if at.argument < len(model.Positional) || arg.IsSlice() {
			return offerValues(ctx, arg, current), current
		}
	}
	return offerFlags(model), current
}

// completedCommand is [route] for a line that is not finished.
func completedCommand(before []string) (command, []string) {
	cmd, args, err := route(before)
	if err != nil {
		cmd, _ = findCommand("version") // has next to nothing to offer
	}
	return cmd, args
}

// place is where the cursor stands in a command's grammar.
type place struct {
	// flag is set if a flag is waiting for its value.
	flag       *kong.Flag
	argument   int
	flagsEnded bool
}

func locate(model *kong.Node, args []string) (at place) {
	for _, arg := range args {
		switch {
		case at.flag != nil:
			at.flag = nil
		case at.flagsEnded, !strings.HasPrefix(arg, "-"):
			at.argument++
		case arg == "--":
			at.flagsEnded = true
		default:
			at.flag = valueFlag(model, arg)
		}
	}
	return at
}

// valueFlag returns the flag that word names, if it takes a value.
func valueFlag(model *kong.Node, word string) *kong.Flag {
	i := slices.IndexFunc(model.Flags, func(f *kong.Flag) bool {
		return !f.IsBool() && (word == "--"+f.Name || word == "-"+string(f.Short))
	})
	if i < 0 {
		return nil
	}
	return model.Flags[i]
}
