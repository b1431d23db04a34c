package locate

import (
	"cmp"
	"slices"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// A Place is what one version of a file holds of the lines that a track had in
// one file of its own commit.
type Place struct {
	Track TrackKey
	// ID and Commit are those of the track.
	ID, Commit string
	// Path is the file, or a folder with a final slash. Origin is the one that the track named.
	Path, Origin string
	// Home is set if Path is that very file, under whichever name. A place stays
	// there when its lines have gone.
	Home bool
	// Ranged is set if the track names its lines, and Broad if it names only a
	// folder or a pattern above them.
	Ranged, Broad bool
	// Marks are sorted by line.
	Marks []Mark

	// awaited is set if the file was not there in the track's commit.
	awaited bool
	// untraceable is set once lines were lost in a change too large to compare.
	untraceable bool
	// deleted holds the prints of the lines whose deletion the track is about, and
	// returned is set while most of them are back.
	deleted  []string
	returned bool
	losses   []loss
}

// isVacant reports whether the track has left the file. Such a place is kept to
// tell a merge that an older version of the file need not be followed again.
func (p Place) isVacant() bool { return !p.Home && !p.untraceable && len(p.Marks)+len(p.losses) == 0 }

func occupied(places []Place) []Place { return slices.DeleteFunc(places, Place.isVacant) }

// A Mark ties a line to the one that was recorded.
type Mark struct {
	// Line counts in the file as it is, and Recorded in the origin as it was.
	Line, Recorded int
	Weight         compare.Weight
	Certainty      anchor.Certainty
	State          State
	// Edits counts the commits that have changed it. EditedIn is the last of
	// them, abbreviated, and empty for the work tree.
	Edits    int
	EditedIn string
}

// State is what has become of a line that is still there.
type State uint8

// The states of a line. In the last two it no longer does what was decided.
const (
	Intact State = iota
	// PutBack means that it was removed, and has returned with only some of the others.
	PutBack
	Edited
	// Undone means that it reads as it did before the decision.
	Undone
	CommentedOut
)

// Stands reports whether the line still does what was decided, as far as can be told.
func (m Mark) Stands() bool { return m.State <= Edited }

// A loss is some lines that left a file a short while ago, and may yet return.
type loss struct {
	// path and blob name the last version that had them, in which marks count.
	path, blob string
	marks      []Mark
	// sign is the print of the most telling of them.
	sign string
	// age counts the changes to the file since.
	age int
}

func (p *Place) describe(c *cache.Codec) {
	c.Text((*string)(&p.Track), &p.Origin)
	c.Flag(&p.Home, &p.Ranged, &p.Broad, &p.awaited, &p.untraceable, &p.returned)
	c.Texts(&p.deleted)
	describeMarks(c, &p.Marks)
	cache.Slice(c, &p.losses, func(l *loss) {
		c.Text(&l.path, &l.blob, &l.sign)
		cache.Number(c, &l.age)
		describeMarks(c, &l.marks)
	})
}

// describeMarks packs what is small, since there is a mark for each line of each version.
func describeMarks(c *cache.Codec, marks *[]Mark) {
	cache.Slice(c, marks, func(m *Mark) {
		cache.Number(c, &m.Line)
		cache.Number(c, &m.Recorded)
		packed := int(m.Weight) | int(m.Certainty)<<3 | int(m.State)<<5
		cache.Number(c, &packed)
		m.Weight, m.Certainty, m.State = compare.Weight(packed&7), anchor.Certainty(packed>>3&3), State(packed>>5)
		if m.State != Intact {
			cache.Number(c, &m.Edits)
			c.Text(&m.EditedIn)
		}
	})
}

// describePlaces leaves out an origin that is the same as path.
func describePlaces(path string, places *[]Place) func(*cache.Codec) {
	return func(c *cache.Codec) {
		cache.Slice(c, places, func(p *Place) {
			if p.Origin == path {
				p.Origin = ""
			}
			p.describe(c)
			p.Path, p.Origin = path, cmp.Or(p.Origin, path)
		})
	}
}

func placesKey(path, blob string) string { return keyPlaces + path + "\x00" + short(blob) }

// placesIn returns the places in a version of path that were found up to the
// commit of this order. Where several commits found a track there, the first
// counts, or for a file that does not exist the last.
func (l *Locator) placesIn(path, blob string, until uint64) []Place {
	type finding struct {
		order  uint64
		places []Place
	}
	var findings []finding
	for commit, value := range l.db.Scan(placesKey(path, blob)) {
		if f := (finding{order: l.record.Order(commit)}); f.order != 0 && f.order <= until {
			cache.DecodeCopy(value, describePlaces(path, &f.places))
			findings = append(findings, f)
		}
	}
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(a.order, b.order) })
	if blob == "" {
		slices.Reverse(findings)
	}
	var places []Place
	for _, f := range findings {
		places = addUnknown(places, f.places)
	}
	for i := range places {
		ref := l.ref(places[i].Track)
		places[i].ID, places[i].Commit = ref.id, ref.commit
	}
	return slices.DeleteFunc(places, func(p Place) bool { return p.ID == "" })
}

// addUnknown adds to known the places of the tracks that it has none of.
func addUnknown(known, more []Place) []Place {
	if len(known) == 0 {
		return more
	}
	tracks := tracksOf(known)
	for _, p := range more {
		if !tracks[p.Track] {
			known = append(known, p)
		}
	}
	return known
}

func tracksOf(places []Place) map[TrackKey]bool {
	tracks := make(map[TrackKey]bool, len(places))
	for _, p := range places {
		tracks[p.Track] = true
	}
	return tracks
}

// store keeps what commit found in a version of path, beside what it found before for other tracks.
func (l *Locator) store(path, blob, commit string, places []Place) {
	key := placesKey(path, blob) + short(commit)
	var earlier []Place
	cache.Decode(l.db.Get(key), describePlaces(path, &earlier))
	places = addUnknown(places, earlier)
	slices.SortFunc(places, func(a, b Place) int { return cmp.Or(cmp.Compare(a.Track, b.Track), cmp.Compare(a.Origin, b.Origin)) })
	l.db.Set(key, cache.Encode(describePlaces(path, &places)))
	l.marked[path] = true
}

// isMarked reports whether any version of path has ever had a place.
func (l *Locator) isMarked(path string) bool {
	marked, known := l.marked[path]
	if !known {
		marked = l.has(keyPlaces + path + "\x00")
		l.marked[path] = marked
	}
	return marked
}
