package cli

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/gitwhy/git-why/internal/agent/registry"
)

// parser builds the grammar of this command alone, which takes a small part of
// the time that the grammar of them all would.
func (c command) parser(options ...kong.Option) *kong.Kong {
	return kong.Must(c.grammar, append(options,
		kong.Vars{"agents": strings.Join(registry.Names(), ",")},
		kong.NoDefaultHelp(),
		kong.WithHyphenPrefixedParameters(true),
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeVerbatim)),
		kong.PostBuild(keepCommas),
	)...)
}

func (c command) parse(args []string, flags *globalFlags) (*kong.Context, error) {
	parser := c.parser(kong.Embed(flags))
	parsed, err := parser.Parse(args)
	if err != nil {
		return nil, &usageError{problem: reword(err.Error(), parser.Model.Node)}
	}
	return parsed, nil
}

// reword puts kong's commonest complaints in the terms of our help.
func reword(complaint string, model *kong.Node) string {
	if flag, problem, _ := strings.Cut(complaint, ": "); problem == errNoValue.Error() || strings.HasPrefix(problem, "missing value") {
		return flag + " needs a value"
	}
	if word, ok := strings.CutPrefix(complaint, "unexpected argument "); ok {
		word, _, _ = strings.Cut(word, ", did you mean")
		if _, err := strconv.Atoi(word); err == nil && len(model.Positional) > 0 && model.Positional[0].Tag.Get("complete") == "path" {
			return fmt.Sprintf("%q is one argument too many; name a line as PATH:%s", word, word)
		}
		return fmt.Sprintf("%q is one argument too many; put text with spaces in quotes", word)
	}
	if flags, ok := strings.CutPrefix(complaint, "missing flags: "); ok {
		return strings.ReplaceAll(flags, "=", " ") + " is missing"
	}
	for _, arg := range model.Positional {
		if strings.HasPrefix(complaint, `expected "<`+arg.Name+">") {
			return placeholder(arg) + " is missing"
		}
		complaint = strings.Replace(complaint, "<"+arg.Name+">", placeholder(arg), 1)
	}
	if len(model.Positional) > 0 && strings.HasPrefix(complaint, "unknown flag") && !strings.HasPrefix(complaint, "unknown flag --") {
		complaint, _, _ = strings.Cut(complaint, ", did you mean")
		return complaint + `; put "--" before an argument that begins with a hyphen`
	}
	return strings.Replace(complaint, `one of "",`, "one of ", 1)
}

// decodeVerbatim keeps the bytes of a value. Kong's own decoder would replace
// those that are not UTF-8, and a file's name may have them.
func decodeVerbatim(ctx *kong.DecodeContext, target reflect.Value) error {
	value, err := popValue(ctx)
	if err == nil && value == "" && isOneOf(ctx.Value.Tag.Get("complete"), "path", "rev", "remote") {
		// Most likely a shell variable is not set, and to go on would widen the question.
		return errors.New("the name is empty")
	}
	target.SetString(value)
	return err
}

var errNoValue = errors.New("needs a value")

// popValue takes the next word, which as in git may begin with a hyphen.
func popValue(ctx *kong.DecodeContext) (string, error) {
	if ctx.Scan.Peek().IsEOL() {
		return "", errNoValue
	}
	return ctx.Scan.Pop().String(), nil
}

// keepCommas stops kong from splitting the value of a flag that repeats.
func keepCommas(k *kong.Kong) error {
	for _, flag := range k.Model.Flags {
		flag.Tag.Sep = -1
	}
	return nil
}

// positive is a number of at least 1, or zero if its flag was not given.
type positive int

// Decode implements [kong.MapperValue].
func (p *positive) Decode(ctx *kong.DecodeContext) error {
	value, err := popValue(ctx)
	if err != nil {
		return err
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 {
		return fmt.Errorf("%q is not a whole number of at least 1", value)
	}
	*p = positive(n)
	return nil
}
