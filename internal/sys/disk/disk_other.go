//go:build !windows

package disk

import "os"

func open(path string) (*os.File, error)   { return os.Open(path) }
func readFile(path string) ([]byte, error) { return os.ReadFile(path) }
func rename(from, to string) error         { return os.Rename(from, to) }
func retry(operation func() error) error   { return operation() }
