package symbol

import (
	"path"
	"strings"
)

// Block is a function, a type or a group of keys. Its lines count from 1.
type Block struct {
	Name string
	// Header holds the name. From is the first of the comments and decorators above it.
	From, Header, To int
	// Depth counts the blocks around it.
	Depth int
}

// Holds reports whether the line with this number is part of b.
func (b Block) Holds(line int) bool { return b.From <= line && line <= b.To }

// Blocks returns those of the file at path, in the order of their headers.
func Blocks(lines []string, file string) []Block {
	extension := strings.ToLower(path.Ext(file))
	if isProse(extension) {
		return nil
	}
	c := newCode(lines, syntaxOf(strings.ToLower(path.Base(file)), extension))
	var blocks, open []Block
	for i := range lines {
		if b, ok := c.blockAt(i); ok {
			for len(open) > 0 && !open[len(open)-1].Holds(b.Header) {
				open = open[:len(open)-1]
			}
			b.Depth = len(open)
			blocks, open = append(blocks, b), append(open, b)
		}
	}
	return blocks
}

func (c *code) blockAt(i int) (Block, bool) {
	const furthestName = 8
	names := words(c.lines[i])
	for _, name := range names[:min(len(names), furthestName)] {
		rank, before := c.rankLine(i, name)
		if rank != defined && (rank != assigned || !c.data) || isOneOf(name, definers+" "+variables) && !c.data {
			continue
		}
		end := c.end(i)
		if end == i && !strings.Contains(c.masked[i], name+"(") {
			break // a constant or a plain key
		}
		if owner := words(before); hasReceiver(before) && len(owner) > 0 {
			name = owner[len(owner)-1] + "." + name
		}
		return Block{Name: name, From: c.firstComment(c.start(i)) + 1, Header: i + 1, To: end + 1}, true
	}
	return Block{}, false
}

// firstComment returns where the comment directly above line i begins, or i.
func (c *code) firstComment(i int) int {
	for i > 0 && strings.TrimSpace(c.masked[i-1]) == "" && strings.TrimSpace(c.lines[i-1]) != "" {
		i--
	}
	return i
}
