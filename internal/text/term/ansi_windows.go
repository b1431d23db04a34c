package term

import (
	"os"

	"golang.org/x/sys/windows"
)

// EnableSequences reports whether the terminal f understands control
// sequences, and turns them on where that is needed.
func EnableSequences(f *os.File) bool {
	name, console := os.Getenv("TERM"), windows.Handle(f.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return name != "" && name != "dumb"
	}
	return name != "dumb" && windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
