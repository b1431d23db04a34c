package review

import "github.com/gitwhy/git-why/internal/lines/compare"

// decidedPart returns what the decision itself did to the line of an edit.
func (r *reviewer) decidedPart(e edit) (part, error) {
	if e.Recorded == 0 {
		return part{whole: true}, nil
	}
	c, err := r.origin(e.Commit, e.Origin)
	if err != nil || e.Recorded > len(c.New.Lines) || !c.Link(e.Recorded).Edited {
		return part{whole: true}, err
	}
	link := c.Link(e.Recorded)
	was, is := c.Old.Terms(link.From, link.To), c.New.Terms(e.Recorded, e.Recorded)
	return part{added: without(is, was), removed: without(was, is)}, nil
}

// origin returns what a decision's commit did to a file.
func (r *reviewer) origin(commit, path string) (*compare.Comparison, error) {
	key := [2]string{commit, path}
	if r.origins[key] == nil {
		c, err := r.Index.Files.Across(commit, path)
		if err != nil {
			return nil, err
		}
		r.origins[key] = c
	}
	return r.origins[key], nil
}

// writtenIn returns the terms of the lines that the change adds to a file, or edits there.
func (r *reviewer) writtenIn(path string) ([]compare.Term, error) {
	if terms, known := r.written[path]; known {
		return terms, nil
	}
	c, err := r.patch.Before(path)
	if err != nil {
		return nil, err
	}
	var terms []compare.Term
	for line := 1; line <= len(c.New.Lines); line++ {
		switch link := c.Link(line); {
		case !link.Found():
			terms = append(terms, c.New.Terms(line, line)...)
		case link.Edited:
			terms = append(terms, without(c.New.Terms(line, line), c.Old.Terms(link.From, link.To))...)
		}
	}
	r.written[path] = terms
	return terms, nil
}
