package proc

import (
	"context"
	"errors"
	"iter"
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Wait returns when the process has ended or ctx is done. The process must be
// older than ours: a younger one has merely been given the same id.
func Wait(ctx context.Context, pid int) {
	handle, err := windows.OpenProcess(windows.SYNCHRONIZE|windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return
	}
	defer closeHandle(handle)
	for ctx.Err() == nil && !isYounger(handle) {
		if event, _ := windows.WaitForSingleObject(handle, 100); event != uint32(windows.WAIT_TIMEOUT) {
			return
		}
	}
}

// lookUp finds only a process that is older than ours, as our ancestors are.
func lookUp(pid int) (process, bool) {
	found, err := inspect(pid)
	return found.process, err == nil && !found.younger
}

// gitsHere returns each git that works in our folder, as the one that runs a hook
// does. It need not be among our ancestors: when the sh of Git for Windows starts
// another sh, as husky has it do, the process between the two ends.
func gitsHere() map[int]process {
	gits := map[int]process{}
	here, _ := os.Stat(".") // then no folder is the same
	for pid, program := range allProcesses() {
		if !strings.HasPrefix(programName(program), "git") {
			continue
		}
		found, err := inspect(pid)
		if err != nil || found.younger {
			continue
		}
		if there, _ := os.Stat(found.folder); os.SameFile(here, there) {
			gits[pid] = found.process
		}
	}
	return gits
}

// Folders yields the id and the current folder of each process that lets us see it.
func Folders() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for pid := range allProcesses() {
			if found, err := inspect(pid); err == nil && !yield(pid, found.folder) {
				return
			}
		}
	}
}

// allProcesses yields ids and the names of their programs.
func allProcesses() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
		if err != nil {
			return
		}
		defer closeHandle(snapshot)
		entry := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
		err = windows.Process32First(snapshot, &entry)
		for err == nil && yield(int(entry.ProcessID), windows.UTF16ToString(entry.ExeFile[:])) {
			err = windows.Process32Next(snapshot, &entry)
		}
	}
}

type inspection struct {
	process
	folder  string
	younger bool
}

// inspect reads the command line and the folder from the memory of the process,
// which is the only place where Windows keeps both.
func inspect(pid int) (inspection, error) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_INFORMATION|windows.PROCESS_VM_READ, false, uint32(pid))
	if err != nil {
		return inspection{}, err
	}
	defer closeHandle(handle)
	var basic basicInformation
	if err := windows.NtQueryInformationProcess(handle, windows.ProcessBasicInformation, unsafe.Pointer(&basic), uint32(unsafe.Sizeof(basic)), nil); err != nil {
		return inspection{}, err
	}
	m := memory{handle: handle}
	parameters := m.word(basic.environmentBlock + unsafe.Offsetof(windows.PEB{}.ProcessParameters))
	line := m.text(parameters + unsafe.Offsetof(windows.RTL_USER_PROCESS_PARAMETERS{}.CommandLine))
	folder := m.text(parameters + unsafe.Offsetof(windows.RTL_USER_PROCESS_PARAMETERS{}.CurrentDirectory))
	return inspection{process{parent: int(basic.parent), args: splitCommandLine(line)}, folder, isYounger(handle)}, m.err
}

// basicInformation is [windows.PROCESS_BASIC_INFORMATION] with no pointer in it.
// The garbage collector must not meet an address of another process.
type basicInformation struct{ _, environmentBlock, _, _, _, parent uintptr }

// memory reads another process, and gathers the errors.
type memory struct {
	handle windows.Handle
	err    error
}

func (m *memory) read(address uintptr, into unsafe.Pointer, size uintptr) {
	m.err = errors.Join(m.err, windows.ReadProcessMemory(m.handle, address, (*byte)(into), size, nil))
}

func (m *memory) word(address uintptr) (word uintptr) {
	m.read(address, unsafe.Pointer(&word), unsafe.Sizeof(word))
	return word
}

// text reads the [windows.NTUnicodeString] at address.
func (m *memory) text(address uintptr) string {
	size := uintptr(uint16(m.word(address)))
	units := make([]uint16, size/2+1)
	m.read(m.word(address+unsafe.Offsetof(windows.NTUnicodeString{}.Buffer)), unsafe.Pointer(&units[0]), size)
	return windows.UTF16ToString(units)
}

func isYounger(handle windows.Handle) bool {
	return created(handle) > created(windows.CurrentProcess())
}

func created(handle windows.Handle) int64 {
	var creation, exit, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(handle, &creation, &exit, &kernel, &user) // it then counts as old
	return int64(creation.HighDateTime)<<32 | int64(creation.LowDateTime)
}

func closeHandle(handle windows.Handle) { _ = windows.CloseHandle(handle) }
