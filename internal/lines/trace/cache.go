package trace

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
)

// trailCache keeps what was found in history. Its zero value keeps nothing.
type trailCache struct {
	folder cache.Folder
	// stamp stands for what, besides commits, decides a trail. It begins every key.
	stamp string
	// partial is set where a trail may end for want of an object that comes later.
	partial bool
}

func (t *Tracer) openCache() trailCache {
	if t.options.CacheDir == "" {
		return trailCache{}
	}
	// Another build of this program may match lines in another way.
	name, err := os.Executable()
	if err != nil {
		return trailCache{}
	}
	program, err := os.Stat(name)
	if err != nil {
		return trailCache{}
	}
	config := t.options.Config
	stamp := sha256.Sum256(fmt.Appendln(nil, program.Size(), program.ModTime().UnixNano(), t.shallow(), t.ignored(),
		t.options.Replacements, readRegular(filepath.Join(t.repo.CommonDir, "info", "grafts")), os.Getenv("GIT_NO_REPLACE_OBJECTS"),
		config["core.usereplacerefs"], config["diff.algorithm"], config["diff.indentheuristic"]))
	folder := cache.Folder(filepath.Join(t.options.CacheDir, "lineage"))
	return trailCache{folder: folder, stamp: string(stamp[:]), partial: history.IsPartial(t.options.Config)}
}

// Recall fills in what was worked out from trails and kept under key, if it is still there.
func (t *Tracer) Recall(key string, describe func(*cache.Codec)) bool {
	return t.cache().folder.Get(t.cache().stamp+key, describe)
}

// Remember keeps a value for as long as trails stay valid. Its key must name the
// commit that they start from. A partial clone keeps none, as it may know more later.
func (t *Tracer) Remember(key string, describe func(*cache.Codec)) {
	if !t.cache().partial {
		t.cache().folder.Put(t.cache().stamp+key, describe)
	}
}

func (c trailCache) lastChange(at place) (last string) {
	c.folder.Get(c.lastChangeKey(at), func(c *cache.Codec) { c.Text(&last) })
	return last
}

func (c trailCache) setLastChange(at place, last string) {
	c.folder.Put(c.lastChangeKey(at), func(c *cache.Codec) { c.Text(&last) })
}

func (c trailCache) lastChangeKey(at place) string { return c.stamp + "last " + at.commit + at.path }
