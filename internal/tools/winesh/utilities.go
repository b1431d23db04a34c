//go:build windows

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/interp"
)

// A utility is one that hooks use. It gets no options: rm acts as if given -rf.
type utility func(ctx context.Context, operands []string) error

var utilities = map[string]utility{
	"cat":   cat,
	"rm":    forEachPath(os.RemoveAll),
	"sleep": sleep,
}

func runUtilities(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		run, ok := utilities[args[0]]
		if !ok {
			return next(ctx, args)
		}
		operands := slices.DeleteFunc(args[1:], func(arg string) bool { return strings.HasPrefix(arg, "-") })
		if err := run(ctx, operands); err != nil {
			fmt.Fprintf(interp.HandlerCtx(ctx).Stderr, "%s: %v\n", args[0], err)
			return interp.ExitStatus(1)
		}
		return nil
	}
}

func forEachPath(do func(path string) error) utility {
	return func(ctx context.Context, operands []string) (err error) {
		for _, operand := range operands {
			err = errors.Join(err, do(locate(ctx, operand)))
		}
		return err
	}
}

func cat(ctx context.Context, operands []string) error {
	shell := interp.HandlerCtx(ctx)
	if len(operands) == 0 {
		_, err := io.Copy(shell.Stdout, shell.Stdin)
		return err
	}
	return forEachPath(func(path string) error {
		data, err := os.ReadFile(path)
		if err == nil {
			_, err = shell.Stdout.Write(data)
		}
		return err
	})(ctx, operands)
}

func sleep(_ context.Context, operands []string) error {
	pause, err := time.ParseDuration(strings.Join(operands, " ") + "s")
	time.Sleep(pause)
	return err
}
