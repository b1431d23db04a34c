package decision

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"time"
)

const (
	idAlphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	idLength   = 10
)

// NewID returns a random id.
func NewID() string {
	var seed [8]byte
	_, _ = rand.Read(seed[:]) // documented never to fail
	return encodeID(seed[:])
}

// DeriveID returns the id of a record that was stored without one, from its
// text and the author date of its commit.
func DeriveID(text string, authored time.Time) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", authored.Unix(), Clean(text)))
	return encodeID(sum[:])
}

func encodeID(b []byte) string {
	return base32.NewEncoding(idAlphabet).EncodeToString(b)[:idLength]
}
