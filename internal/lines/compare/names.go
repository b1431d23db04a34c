package compare

import (
	"slices"
	"strings"
)

// renames reports whether the patch edits a definition of one name into one of
// the other, in path or in a file near it. To call something else is no rename.
func (p *Patch) renames(from, to, path string) (bool, error) {
	const mostSearched = 200
	if renamed, known := p.renamed[[2]string{from, to}]; known {
		return renamed, nil
	}
	files := p.versions()
	renamed := false
	for _, v := range byName(files, path)[:min(len(files), mostSearched)] {
		c, err := p.Before(v.path)
		if err != nil {
			return false, err
		}
		if renamed = c.renames(from, to); renamed {
			break
		}
	}
	p.renamed[[2]string{from, to}] = renamed
	return renamed, nil
}

func (c *Comparison) renames(from, to string) bool {
	for n, text := range c.New.Lines {
		if !strings.Contains(text, to) || !c.New.defines(n+1, to) {
			continue
		}
		link := c.Link(n + 1)
		if link.Edited && c.Old.defines(link.From, from) && !c.Old.defines(link.From, to) && !c.New.defines(n+1, from) {
			return true
		}
	}
	return false
}

// defines reports whether a line gives name a meaning: it assigns to it, or
// declares it, also as a parameter.
func (f *File) defines(line int, name string) bool {
	all := lex(f.Code(line))
	at := slices.IndexFunc(all, func(l lexeme) bool { return l.is(name) })
	if at < 0 || all[0].is("import from use using require") {
		return false
	}
	assigns := groupEnd(all, 0, "= := in of")
	isTarget := at < assigns && assigns < len(all) && (lexemeAt(all, assigns).is("= :=") || all[0].is("for"))
	header := lex(f.Code(f.outline().statementStart(line-1) + 1))
	isDefinition := slices.ContainsFunc(header, func(l lexeme) bool { return l.is(definingWords + " =>") })
	opensBody := len(header) > 0 && !isControlWord(header[0].text) && all[len(all)-1].is("{") && all[max(0, len(all)-2)].is(")")
	isDefault := lexemeAt(all, at-1).is("=")
	isCaught := slices.ContainsFunc(all[:at], func(l lexeme) bool { return l.is("catch") }) && lexemeAt(all, at+1).is(")")
	return isTarget || isCaught || lexemeAt(all, at-1).is("as var let const val") || (isDefinition || opensBody) && !isDefault && assigns > at
}

// Definitions counts the lines that give name a meaning.
func (f *File) Definitions(name string) (n int) {
	for i, text := range f.Lines {
		if strings.Contains(text, name) && f.defines(i+1, name) {
			n++
		}
	}
	return n
}

// Calls reports whether a bracket follows name anywhere.
func (f *File) Calls(name string) bool {
	for i, text := range f.Lines {
		if !strings.Contains(text, name+"(") {
			continue
		}
		all := lex(f.Code(i + 1))
		for at, l := range all {
			if l.is(name) && lexemeAt(all, at+1).is("(") {
				return true
			}
		}
	}
	return false
}

// InSignature reports whether a line is part of the header of a function.
func (f *File) InSignature(line int) bool {
	header := lex(f.Code(f.outline().statementStart(line-1) + 1))
	return slices.ContainsFunc(header, func(l lexeme) bool { return l.is("def fn fun func function constructor") })
}
