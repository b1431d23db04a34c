package agent

import "strings"

// ReadPowerShell is [Event.ReadShell] for PowerShell. Its simple commands read
// like those of a POSIX shell, once backslashes no longer stand between folders.
func (e *Event) ReadPowerShell(command, dir string) {
	e.ReadShell(strings.NewReplacer(`\`, "/", "`\r\n", " ", "`\n", " ", "`", `\`).Replace(command), dir)
}

// readCmdlet is [Event.readCommand] for the commands that only PowerShell has.
func (e *Event) readCmdlet(args []string, dir string) string {
	files := operands(args[1:])
	switch strings.ToLower(args[0]) {
	case "set-location", "push-location":
		return resolve(dir, args[len(args)-1])
	case "get-content", "gc", "select-string":
		e.addReads(appendAll(nil, dir, files), Lines{})
	case "set-content", "add-content", "out-file", "remove-item", "move-item":
		e.Edited = appendAll(e.Edited, dir, files)
	case "copy-item":
		e.Edited = appendPath(e.Edited, dir, args[len(args)-1])
	}
	return dir
}
