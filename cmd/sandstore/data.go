package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sandstore/sandstore/cmd/sandstore/internal/settings"
	"github.com/sandstore/sandstore/sim/ops"
	"github.com/sandstore/sandstore/stores/disk"
	webops "github.com/sandstore/sandstore/web/ops"
)

// apiKeyVariable keeps a key out of the shell's history and the list of processes.
const apiKeyVariable = "SANDSTORE_API_KEY"

func newDataCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "data",
		Short: "Inspect, edit, import, export, batch and forget, in a data file or on a server",
		Long: `Inspect and change a universe: a data file (--data), or that of a running
"sandstore serve" (--url and --api-key).`,
		Example: `  sandstore data ls --data game.db
  sandstore data get PlayerData User_1 --data game.db
  sandstore data usage --url http://127.0.0.1:8080 --api-key KEY`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	for _, define := range []func(*dataCommand){
		dataList, dataGet, dataSet, dataRemove, dataVersions, dataDiff, dataRevert,
		dataSnapshot, dataDeleteStore, dataRestoreStore, dataFlush, dataUsage, dataBudget,
		dataExport, dataImport, dataBatch, dataForget,
	} {
		d := &dataCommand{Command: new(cobra.Command)}
		d.Flags().SortFlags = false
		define(d)
		cmd.AddCommand(d.finish())
	}
	return cmd
}

// access is what a command may do to a data file.
type access int

const (
	reads access = iota
	writes
	creates
)

// dataCommand is one command under "sandstore data".
type dataCommand struct {
	*cobra.Command
	access access
	dryRun bool // makes the access that of reads
	// work does the job, and returns what to print once its writes are durable.
	work func(args []string) (*answer, error)

	options     *options
	settings    *settings.Settings
	url, apiKey string
	json        bool
	target      ops.Target
}

// define names the command, and says how many arguments it takes.
func (d *dataCommand) define(use, short string, access access, least, most int) {
	d.Use, d.Short, d.access = use, short, access
	d.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("usage: sandstore data %s; see \"%s --help\"", use, cmd.CommandPath())
		} else if slices.Contains(args, "") {
			return errors.New("an argument is empty") // an unset variable must not turn a key into the whole store
		}
		return nil
	}
}

func (d *dataCommand) finish() *cobra.Command {
	d.options = addOptions(d.Command, "data", "start")
	d.Flags().StringVar(&d.url, "url", "", "work on the running server at this `URL`")
	d.Flags().StringVar(&d.apiKey, "api-key", "", "its `KEY`, with every scope (default $"+apiKeyVariable+")")
	d.Flags().BoolVar(&d.json, "json", false, "write JSON on standard output")
	d.RunE = func(_ *cobra.Command, args []string) error {
		result, err := d.connectAndWork(args)
		if errors.Is(err, context.Canceled) {
			err = exitStatus(statusInterrupted)
		} else if err != nil {
			err = errors.New(escape(err.Error()))
		}
		if result != nil && err == nil {
			return result.write(d)
		}
		return err
	}
	return d.Command
}

func (d *dataCommand) connectAndWork(args []string) (result *answer, err error) {
	if d.settings, err = d.options.resolve(".", nil); err != nil {
		return nil, err
	}
	switch s := d.settings; {
	case d.url != "" && (d.Flags().Changed("data") || d.Flags().Changed("start")):
		return nil, errors.New("--data and --start are for a file, and --url is for a server; give one or the other")
	case d.url != "":
		if d.apiKey == "" {
			d.apiKey = os.Getenv(apiKeyVariable)
		}
		if d.target, err = webops.NewClient(d.url, d.apiKey); err != nil {
			return nil, err
		}
		return d.work(args)
	case s.Data == "":
		return nil, errors.New("name a data file with --data, or a running server with --url and --api-key")
	}
	return d.workOnFile(args)
}

func (d *dataCommand) workOnFile(args []string) (*answer, error) {
	s := d.settings
	_, err := os.Stat(s.Data)
	missing := errors.Is(err, fs.ErrNotExist)
	if missing && d.access != creates {
		return nil, fmt.Errorf("there is no data file %s", s.Data)
	}
	file, err := ops.OpenFile(s.Data, ops.FileConfig{
		Limits: s.World.Limits, Start: s.World.Start, StartGiven: s.StartGiven, ReadOnly: d.access == reads || d.dryRun,
	})
	if errors.Is(err, disk.ErrInUse) {
		return nil, fmt.Errorf("%w; if that is \"sandstore serve\", use --url and --api-key", err)
	} else if err != nil {
		return nil, err
	}
	d.target = file
	result, err := d.work(args)
	if closing := file.Close(); closing != nil {
		return nil, closing
	}
	if err != nil && missing {
		_ = os.Remove(s.Data) // it holds nothing
	}
	return result, err
}

// perform carries out an operation, and answers with its result or with what show makes of it.
func perform[R any, O ops.Operation[R]](d *dataCommand, op O, show func(*answer, R)) (*answer, error) {
	result, err := ops.Do[R](d.Context(), d.target, op)
	if err != nil {
		return nil, err
	}
	a := &answer{result: result}
	show(a, result)
	return a, nil
}

// placeFlags defines the flags that complete a structure's name.
func (d *dataCommand) placeFlags(p *ops.Place) {
	d.Flags().TextVar(&p.Kind, "kind", p.Kind, "`KIND` of structure: standard, ordered, hash-map, sorted-map or queue")
	d.scopeFlag(p)
	d.Flags().BoolVar(&p.Test, "test", false, "the TEST scope of memory stores, which Studio uses")
}

func (d *dataCommand) scopeFlag(p *ops.Place) {
	d.Flags().StringVar((*string)(&p.Scope), "scope", "", "the data store's `SCOPE`")
}

func (d *dataCommand) prefixFlag(prefix *ops.Text, of string) {
	d.Flags().StringVar((*string)(prefix), "prefix", "", "only "+of+" that start with `TEXT`")
}

func (d *dataCommand) dryRunFlag() {
	d.Flags().BoolVar(&d.dryRun, "dry-run", false, "show what would happen, and change nothing")
}
