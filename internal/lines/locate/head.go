package locate

import "github.com/gitwhy/git-why/internal/git/history"

// The store lists the files of the head, so that a question starts no process
// to learn which version of a file it is about.

func (l *Locator) isAtHead() bool { return l.db.Get(keyHead) == l.head }

// moveHead brings the list of files up to date.
func (l *Locator) moveHead() error {
	if l.isAtHead() || !l.has(keyTrack) {
		return nil
	}
	commits, err := l.git.AllStored([]string{l.db.Get(keyHead), l.head})
	if err != nil {
		return err
	}
	changes, err := l.git.Diff(history.Pair{Old: commits[0].Tree, New: commits[1].Tree})
	if err != nil {
		return err
	}
	if commits[0].ID == "" { // it has been pruned
		for _, path := range l.filesUnder("") {
			l.db.Set(keyFile+path, "")
		}
	}
	for _, c := range changes[0] {
		l.db.Set(keyFile+c.Path, c.New[:min(len(c.New), len(short("")))])
	}
	l.db.Set(keyHead, l.head)
	return nil
}

// blob returns the abbreviated id of a file of the head, or "" if there is none.
func (l *Locator) blob(path string) string { return l.db.Get(keyFile + path) }

// filesUnder lists the files of the head whose paths begin with prefix.
func (l *Locator) filesUnder(prefix string) (paths []string) {
	for rest := range l.db.Scan(keyFile + prefix) {
		paths = append(paths, prefix+rest)
	}
	return paths
}
