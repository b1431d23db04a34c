package cquote

import "strings"

// Shell returns word in single quotes, as a POSIX shell reads it back unchanged.
func Shell(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
