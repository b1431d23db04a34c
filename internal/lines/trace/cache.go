package trace

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
)

// Bounds on the cache. It is trimmed to them on about one write in trimEvery.
const (
	mostCacheBytes = 32 << 20
	mostCacheFiles = 4000
	trimEvery      = 64
)

// A cache is a folder of checksummed files, each named by the hash of all that
// its content depends on. So nothing in it goes out of date, writers need no
// lock, and a failure of any kind is a miss. The zero cache keeps nothing.
type cache struct {
	dir string
	// stamp stands for what, besides commits, decides a trail.
	stamp string
	// partial is set where a trail may end for want of an object that comes later.
	partial bool
}

func (t *Tracer) openCache() cache {
	if t.options.CacheDir == "" {
		return cache{}
	}
	// Another build of this program may match lines in another way.
	name, err := os.Executable()
	if err != nil {
		return cache{}
	}
	program, err := os.Stat(name)
	if err != nil {
		return cache{}
	}
	config := t.options.Config
	stamp := sha256.Sum256(fmt.Appendln(nil, program.Size(), program.ModTime().UnixNano(), t.shallow(), t.ignored(),
		t.options.Replacements, readRegular(filepath.Join(t.repo.CommonDir, "info", "grafts")), os.Getenv("GIT_NO_REPLACE_OBJECTS"),
		config["core.usereplacerefs"], config["diff.algorithm"], config["diff.indentheuristic"]))
	return cache{dir: filepath.Join(t.options.CacheDir, "lineage"), stamp: string(stamp[:]), partial: history.IsPartial(t.options.Config)}
}

func (c cache) name(key string) string {
	sum := sha256.Sum256([]byte(c.stamp + key))
	return hex.EncodeToString(sum[:16])
}

func checksum(name string, data []byte) []byte {
	return binary.BigEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE([]byte(name)), crc32.IEEETable, data))
}

// get returns what was put under key, or nil.
func (c cache) get(key string) []byte {
	if c.dir == "" {
		return nil
	}
	name := c.name(key)
	data := readRegular(filepath.Join(c.dir, name))
	if len(data) < crc32.Size || !bytes.Equal(data[:crc32.Size], checksum(name, data[crc32.Size:])) {
		return nil
	}
	return data[crc32.Size:]
}

func (c cache) put(key string, data []byte) {
	if c.dir == "" {
		return
	}
	name := c.name(key)
	sum := checksum(name, data)
	if atomicfile.WriteUnsynced(filepath.Join(c.dir, name), append(sum, data...), 0o666) == nil && sum[0]%trimEvery == 0 {
		c.trim(mostCacheFiles, mostCacheBytes)
	}
}

// trim keeps the newest files that fit within the bounds.
func (c cache) trim(files int, size int64) {
	entries, _ := os.ReadDir(c.dir) // what cannot be listed cannot be removed either
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, info := range infos {
		if size -= info.Size(); size < 0 || i >= files {
			_ = os.Remove(filepath.Join(c.dir, info.Name())) // another process may have been quicker
		}
	}
}

func (c cache) lastChange(at place) string { return string(c.get("last " + at.commit + at.path)) }

func (c cache) setLastChange(at place, last string) { c.put("last "+at.commit+at.path, []byte(last)) }
