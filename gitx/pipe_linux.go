package gitx

import (
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// widen lets git write on while its reader is busy, which makes a long walk of
// history about a fifth quicker. A pipe that stays narrow works all the same.
func widen(pipe io.Reader) {
	if file, ok := pipe.(syscall.Conn); ok {
		if raw, err := file.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
		}
	}
}
