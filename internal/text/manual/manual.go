// Package manual draws the description of the commands as help text, as man
// pages and as the Markdown reference, so that the three never disagree.
//
// Prose is plain text in paragraphs, with `backquotes` around what is typed.
package manual

import "strings"

// Program is the command as people type it.
const Program = "git why"

// Manual describes the whole program.
type Manual struct {
	// Page is about the program itself. Its options apply to every command.
	Page
	Groups []Group
	// Sections are further lists, such as settings and exit statuses.
	Sections []Section
}

// Group is a set of commands under one heading.
type Group struct {
	Title    string
	Commands []Page
}

// Page describes one command.
type Page struct {
	// Name is empty for the program itself.
	Name    string
	Summary string
	// Usage is what follows the name in the synopsis.
	Usage       string
	Description string
	Arguments   []Item
	Options     []Item
	// Examples are lines for a shell.
	Examples string
}

// Section is a titled list.
type Section struct {
	Title string
	Items []Item
}

// Item is a term, such as an option, and what it means.
type Item struct {
	Term, Text string
}

func (p Page) title() string { return strings.TrimSpace(Program + " " + p.Name) }

func (p Page) synopsis() string { return strings.TrimSpace(p.title() + " " + p.Usage) }

func (p Page) lists() []Section {
	var lists []Section
	for _, list := range []Section{{"Arguments", p.Arguments}, {"Options", p.Options}} {
		if len(list.Items) > 0 {
			lists = append(lists, list)
		}
	}
	return lists
}

// paragraphs splits prose at blank lines, and puts each part on one line.
func paragraphs(prose string) []string {
	var all []string
	for part := range strings.SplitSeq(prose, "\n\n") {
		if words := strings.Fields(part); len(words) > 0 {
			all = append(all, strings.Join(words, " "))
		}
	}
	return all
}
