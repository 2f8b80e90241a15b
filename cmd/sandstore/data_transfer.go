package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/sandstore/sandstore/sim/ops"
	"github.com/sandstore/sandstore/sim/report"
	"github.com/sandstore/sandstore/stores/wire"
)

// maxInput bounds a file that a data command reads. All of it is held in memory.
const maxInput = 1024 * wire.MB

// readFile reads a file, or standard input for "-". It gives up on Ctrl+C, which
// does not end a read of the terminal.
func (d *dataCommand) readFile(name string) ([]byte, error) {
	in := d.InOrStdin()
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		if data, err = io.ReadAll(io.LimitReader(in, maxInput+1)); len(data) > maxInput {
			err = fmt.Errorf("%s is larger than %d MB", name, maxInput/wire.MB)
		}
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-d.Context().Done():
		return nil, context.Canceled
	}
}

func dataExport(d *dataCommand) {
	d.define("export [FILE]", "Write everything as JSON Lines, with history and metadata", reads, 0, 1)
	var op ops.Export
	var kind ops.Kind
	d.Flags().TextVar(&kind, "kind", kind, "only this `KIND` of structure")
	d.Flags().Lookup("kind").DefValue = ""
	d.prefixFlag(&op.Prefix, "names")
	d.work = func(args []string) (*answer, error) {
		op.Kind = d.kindIfGiven(kind)
		exported, err := ops.Do(d.Context(), d.target, op)
		if err != nil {
			return nil, err
		}
		a := new(answer)
		if len(args) == 0 || args[0] == "-" {
			a.text.WriteString(exported.Lines)
			return a, nil
		}
		return a, createFile(args[0], exported.Lines)
	}
}

// createFile never replaces a file, and leaves no part of one.
func createFile(name, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists; remove it, or choose another name", name)
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(name) // the first error is the cause
	}
	return err
}

func dataImport(d *dataCommand) {
	d.define("import FILE", "Take in an export, or MockDataStoreService's: all of it, or nothing", creates, 1, 1)
	var op ops.Import
	var into ops.Place
	d.Flags().BoolVar(&op.Overwrite, "overwrite", false, "replace keys that exist, with their history")
	d.Flags().BoolVar(&op.Shift, "shift", false, "move the file's times, so that it was exported just now")
	d.Flags().StringVar((*string)(&into.Name), "into", "", "the file is one object of keys and values, for the structure of this `NAME`")
	d.placeFlags(&into)
	d.work = func(args []string) (*answer, error) {
		if into.Name != "" {
			op.Into = &into
		} else if into != (ops.Place{}) {
			return nil, errors.New("--kind, --scope and --test go with --into")
		}
		data, err := d.readFile(args[0])
		if err != nil {
			return nil, err
		}
		op.File = ops.Text(data)
		a, err := perform(d, op, func(a *answer, n ops.Imported) {
			a.line("Imported %s and %s%s.", report.Count(n.Keys, "key"), report.Count(n.Versions, "old version"),
				onlyIf(n.Replaced > 0, fmt.Sprintf(", and replaced %d that existed", n.Replaced)))
			if n.Expired > 0 {
				a.line("%d of them had expired on this universe's clock, and are gone; --shift keeps them.", n.Expired)
			}
		})
		if err != nil && !errors.Is(err, ops.ErrNoAnswer) {
			err = fmt.Errorf("nothing was imported from %s: %w", args[0], err)
		}
		return a, err
	}
}
