// Command release builds a release of git-why with goreleaser, and publishes
// nothing. Run it from the root of a checkout:
//
//	go run ./internal/tools/release [-version 1.2.3] [-only linux/amd64] [-out dist]
//
// .goreleaser.yaml says what a release holds. Its hook calls this command again,
// as "release stage FOLDER VERSION", for the files that goreleaser cannot make.
//
// The same commit and tools always give the same bytes.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
)

func main() {
	version := flag.String("version", "", "the version to give the release (default: from the tag, or else from the commit)")
	only := flag.String("only", "", "the platforms to build, such as linux/amd64, separated by commas (default: all)")
	out := flag.String("out", "dist", "the folder to write to")
	flag.Parse()
	// Ctrl-C ends the program that we wait for, and so we get to clean up.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)

	var err error
	if flag.NArg() == 3 && flag.Arg(0) == "stage" {
		err = stage(flag.Arg(1), flag.Arg(2))
	} else {
		err = release(*version, *only, *out)
	}
	if err != nil {
		say(err.Error())
		os.Exit(1)
	}
}

func release(version, only, out string) error {
	conf, err := readConfig(configFile)
	if err != nil {
		return err
	}
	platforms, err := conf.choose(only)
	if err != nil {
		return err
	}
	head, err := readHead()
	if err != nil {
		return err
	}
	version, err = head.version(version)
	if err != nil {
		return err
	}
	if reason := whyNoExtension(version); reason != "" {
		say("the extension for VS Code is left out, because " + reason)
	}
	return build{conf: conf, head: head, version: version, platforms: platforms}.into(out)
}

func say(message string) {
	fmt.Fprintln(os.Stderr, "release:", message)
}

// output runs a program with more variables. Its errors hold all that it printed.
func output(env []string, name string, args ...string) ([]byte, error) {
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", strings.Join(cmd.Args, " "), err, out, &stderr)
	}
	return out, nil
}
