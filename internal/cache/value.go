package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// Bounds on a [Folder]. It is trimmed to them on about one write in trimEvery.
const (
	maxFolderBytes = 32 << 20
	maxFolderFiles = 4000
	trimEvery      = 64
)

// File is the path of a file that holds one value, as a single block. The value
// has a key, which names all that it depends on.
type File string

// Get fills in what was put last, if that was under key. A failure of any kind is a miss.
func (f File) Get(key string, describe func(*Codec)) bool {
	info, err := os.Stat(string(f))
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFolderBytes {
		return false
	}
	block, _ := disk.ReadFile(string(f)) // what is missing fails the checksum
	pairs := decodePairs(string(verified(0, block)))
	if len(pairs) != 1 || pairs[0].key != key {
		return false
	}
	Decode(pairs[0].value, describe)
	return true
}

// Put replaces the file by one that only its owner can read. A failure costs
// only a miss, so most callers ignore it.
func (f File) Put(key string, describe func(*Codec)) error {
	return atomicfile.WriteUnsynced(string(f), seal(0, appendPair(nil, key, Encode(describe))), 0o600)
}

// Folder is the path of a folder with a [File] for each key. As a key names all
// that its value depends on, nothing goes out of date and writers need no lock.
// The oldest files make room for new ones. The empty path keeps nothing.
type Folder string

// Get fills in what was put under key, and reports whether it is still there.
func (f Folder) Get(key string, describe func(*Codec)) bool {
	file, name := f.file(key)
	return f != "" && file.Get(name, describe)
}

// Put keeps a value under key, if it can.
func (f Folder) Put(key string, describe func(*Codec)) {
	if f == "" {
		return
	}
	file, name := f.file(key)
	if file.Put(name, describe) == nil && rand.IntN(trimEvery) == 0 {
		f.trim(maxFolderFiles, maxFolderBytes)
	}
}

func (f Folder) file(key string) (file File, name string) {
	sum := sha256.Sum256([]byte(key))
	name = hex.EncodeToString(sum[:16])
	return File(filepath.Join(string(f), name)), name
}

// trim keeps the newest files that fit within the bounds.
func (f Folder) trim(files int, bytes int64) {
	for i, info := range newestFirst(string(f), "", "") {
		bytes -= info.Size()
		if bytes < 0 || i >= files {
			_ = disk.Remove(filepath.Join(string(f), info.Name())) // another process may have been quicker
		}
	}
}
