package cli

import (
	"reflect"

	"github.com/alecthomas/kong"
)

// parser builds the grammar of this command alone, which takes a small part of
// the time that the grammar of them all would.
func (c command) parser(options ...kong.Option) *kong.Kong {
	return kong.Must(c.grammar, append(options,
		kong.NoDefaultHelp(),
		kong.WithHyphenPrefixedParameters(true),
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeVerbatim)),
		kong.PostBuild(keepCommas),
	)...)
}

func (c command) parse(args []string, flags *globalFlags) (*kong.Context, error) {
	parsed, err := c.parser(kong.Embed(flags)).Parse(args)
	if err != nil {
		return nil, &usageError{problem: err.Error()}
	}
	return parsed, nil
}

// decodeVerbatim keeps the bytes of a value. Kong's own decoder would replace
// those that are not UTF-8, and a file's name may have them.
func decodeVerbatim(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err == nil {
		target.SetString(token.String())
	}
	return err
}

// keepCommas stops kong from splitting the value of a flag that repeats.
func keepCommas(k *kong.Kong) error {
	for _, flag := range k.Model.Flags {
		flag.Tag.Sep = -1
	}
	return nil
}
