package cli

import (
	"cmp"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/gitwhy/git-why/internal/text/manual"
)

// describe returns the manual of the whole program.
func describe() manual.Manual {
	m := manual.Manual{Page: programPage(), Sections: programSections()}
	m.Options = describeFlags(kong.Must(&globalFlags{}, kong.NoDefaultHelp()).Model.Flags)
	for _, g := range groups() {
		listed := manual.Group{Title: g.title}
		for _, c := range g.commands {
			listed.Commands = append(listed.Commands, c.page())
		}
		m.Groups = append(m.Groups, listed)
	}
	return m
}

// page describes c from its grammar.
func (c command) page() manual.Page {
	model := c.parser().Model
	p := manual.Page{
		Name: c.name, Summary: c.summary, Usage: describeUsage(model.Node),
		Description: c.grammar.Help(), Options: describeFlags(model.Flags), Examples: c.grammar.Examples(),
	}
	for _, arg := range model.Positional {
		p.Arguments = append(p.Arguments, manual.Item{Term: placeholder(arg), Text: arg.Help})
	}
	return p
}

func describeUsage(node *kong.Node) string {
	var words []string
	for _, arg := range node.Positional {
		word := placeholder(arg)
		if arg.IsSlice() {
			word += "..."
		}
		if !arg.Required {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	optional := ""
	for _, flag := range node.Flags {
		if flag.Required {
			words = append(words, flagTerm(flag))
		} else if !flag.Hidden {
			optional = " [OPTIONS]"
		}
	}
	return strings.TrimSpace(strings.Join(words, " ") + optional)
}

func describeFlags(flags []*kong.Flag) []manual.Item {
	var items []manual.Item
	for _, flag := range flags {
		if flag.Hidden {
			continue
		}
		item := manual.Item{Term: flagTerm(flag), Text: flag.Help}
		if flag.Short != 0 {
			item.Term = "-" + string(flag.Short) + ", " + item.Term
		}
		if flag.IsSlice() {
			item.Text += " May be repeated."
		}
		if flag.Default != "" {
			item.Text += " The default is " + flag.Default + "."
		}
		items = append(items, item)
	}
	return items
}

func flagTerm(flag *kong.Flag) string {
	if flag.IsBool() {
		return "--" + flag.Name
	}
	return "--" + flag.Name + " " + placeholder(flag.Value)
}

func placeholder(v *kong.Value) string {
	return cmp.Or(v.Tag.Get("placeholder"), strings.ToUpper(v.Name))
}
