package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sandstore/sandstore/sim/ops"
	"github.com/sandstore/sandstore/sim/report"
	"github.com/sandstore/sandstore/stores/wire"
)

func dataList(d *dataCommand) {
	d.define("ls [NAME]", "List the stores and structures, or the keys of one (in all scopes of a standard store)", reads, 0, 1)
	var op ops.List
	d.placeFlags(&op.Place)
	d.prefixFlag(&op.Prefix, "names or keys")
	d.Flags().BoolVar(&op.Deleted, "deleted", false, "keys that were removed too")
	limit := d.Flags().Uint("limit", 0, "list at most `N` keys")
	d.work = func(args []string) (*answer, error) {
		if len(args) == 0 {
			return perform(d, ops.Structures{Kind: d.kindIfGiven(op.Kind), Prefix: op.Prefix}, showStructures)
		}
		op.Name = ops.Text(args[0])
		prefix := op.Prefix
		if op.AllScopes = op.Kind == ops.Kind(wire.Standard) && op.Scope == ""; op.AllScopes {
			op.Prefix = "" // it would begin with the scope
		}
		items := []ops.Item{}
		for more := true; more; more = op.Cursor != "" && (*limit == 0 || uint(len(items)) < *limit) {
			page, err := ops.Do(d.Context(), d.target, op)
			if err != nil {
				return nil, err
			}
			for _, item := range page.Items {
				if strings.HasPrefix(string(item.Key), string(prefix)) && (*limit == 0 || uint(len(items)) < *limit) {
					items = append(items, item)
				}
			}
			op.Cursor = page.Cursor
		}
		a := &answer{result: items}
		showItems(a, items)
		return a, nil
	}
}

func (d *dataCommand) kindIfGiven(kind ops.Kind) *ops.Kind {
	if d.Flags().Changed("kind") {
		return &kind
	}
	return nil
}

func showStructures(a *answer, all []ops.Structure) {
	if len(all) == 0 {
		a.line("No stores or structures.")
		return
	}
	var rows [][]string
	for _, s := range all {
		rows = append(rows, []string{s.Kind.String(), string(s.Name), scopeOf(s.Place), strconv.Itoa(s.Keys), strconv.Itoa(s.Bytes), moment(s.Expires)})
	}
	a.table("KIND,NAME,SCOPE,KEYS,BYTES,DELETED FOR GOOD AT", rows)
}

func showItems(a *answer, items []ops.Item) {
	if len(items) == 0 {
		a.line("No keys.")
		return
	}
	var rows [][]string
	for _, item := range items {
		sortKey, _ := ops.Marshal(item.SortKey) // it came as JSON
		rows = append(rows, []string{
			string(item.Scope), string(item.Key), onlyIf(item.SortKey != nil, string(sortKey)), onlyIf(item.Priority != 0, fmt.Sprint(item.Priority)),
			moment(item.Updated), moment(item.Expires), moment(item.HiddenUntil), idList(item.UserIDs), brief(item.Value) + onlyIf(item.Deleted, "(removed)"),
		})
	}
	a.table("SCOPE,KEY,SORT KEY,PRIORITY,UPDATED,EXPIRES,HIDDEN UNTIL,USER IDS,VALUE", rows)
}

func dataGet(d *dataCommand) {
	d.define("get NAME KEY", "Print a key's value; --json adds its version, user ids and metadata", reads, 2, 2)
	var op ops.Get
	d.placeFlags(&op.Place)
	d.momentFlag(&op.Moment, "at", "read the key as it was in this `VERSION` or at this time")
	d.work = func(args []string) (*answer, error) {
		op.Name, op.Key = ops.Text(args[0]), ops.Text(args[1])
		return perform(d, op, func(a *answer, item ops.Item) {
			var indented bytes.Buffer
			_ = json.Indent(&indented, []byte(item.Value), "", "  ") // what is stored is valid
			for line := range strings.SplitSeq(indented.String(), "\n") {
				a.line("%s", line)
			}
		})
	}
}

func (d *dataCommand) momentFlag(m *ops.Moment, name, usage string) {
	d.Flags().Func(name, usage, func(text string) error {
		if _, ok := wire.ParseVersion(text); ok {
			*m = ops.Moment{Version: strings.ToUpper(text)}
			return nil
		}
		*m = ops.Moment{}
		if m.At.UnmarshalText([]byte(text)) != nil || m.At == 0 {
			return errors.New("it must be a version id, or a time such as 2026-01-01T03:29:00Z")
		}
		return nil
	})
}

func dataSet(d *dataCommand) {
	d.define("set NAME [KEY] VALUE", "Write JSON to a key, or add it to a queue; a VALUE of - is standard input", creates, 2, 3)
	d.Example = `  sandstore data set PlayerData User_1 '{"Coins": 50}' --user-ids 1
  sandstore data set Scores User_1 --kind ordered -- -5
  sandstore data set Jobs '"rebuild"' --kind queue --ttl 10m`
	var op ops.Set
	d.placeFlags(&op.Place)
	ttl := setFlags(d.Flags(), &op)
	d.work = func(args []string) (_ *answer, err error) {
		if op.Name = ops.Text(args[0]); len(args) == 3 {
			op.Key = ops.Text(args[1])
		} else if op.Kind != ops.Kind(wire.Queue) {
			return nil, errors.New("give a name, a key and a value; only a queue takes no key")
		}
		if op.Expiration = int64(*ttl / time.Second); d.Flags().Changed("ttl") && op.Expiration < 1 {
			return nil, errors.New("--ttl must be a second or more")
		}
		text := []byte(args[len(args)-1])
		if string(text) == "-" {
			if text, err = d.readFile("-"); err == nil {
				text, err = ops.DecodeText(text)
			}
			if err != nil {
				return nil, err
			}
		}
		if op.Value, err = ops.ParseJSON(string(text)); err != nil {
			return nil, fmt.Errorf(`the value is not JSON (%w); a string needs its quotes, as in '"text"'`, err)
		}
		return perform(d, op, func(a *answer, item ops.Item) {
			a.line("Wrote key %q of %s%s.", item.Key, item.Place, onlyIf(item.ID != "", " as version "+item.ID))
		})
	}
}

func setFlags(flags *pflag.FlagSet, op *ops.Set) (ttl *time.Duration) {
	flags.Func("user-ids", "comma-separated `IDS`, in place of those that the key has; \"\" clears them", func(text string) error {
		op.UserIDs = new([]int64{})
		if json.Unmarshal([]byte("["+text+"]"), op.UserIDs) != nil {
			return errors.New("it must be whole numbers, with commas between them")
		}
		return nil
	})
	flags.Func("metadata", "a `JSON` object, in place of the key's; {} clears it", func(text string) (err error) {
		op.Metadata, err = ops.ParseJSON(text)
		return err
	})
	flags.Func("sort-key", "a sorted map's sort key: a number or a string, in `JSON`", func(text string) error {
		return json.Unmarshal([]byte(text), &op.SortKey)
	})
	flags.Float64Var(&op.Priority, "priority", 0, "the `NUMBER` by which a queue orders the item")
	return flags.Duration("ttl", 0, "a memory item's time to live (default what it has left, or the most allowed)")
}

func dataRemove(d *dataCommand) {
	d.define("rm NAME KEY", "Remove a key; a standard store keeps its versions", writes, 2, 2)
	var op ops.Remove
	d.placeFlags(&op.Place)
	d.work = func(args []string) (*answer, error) {
		op.Name, op.Key = ops.Text(args[0]), ops.Text(args[1])
		return perform(d, op, func(a *answer, item ops.Item) {
			a.line("Removed key %q of %s, which held %s.", item.Key, item.Place, brief(item.Value))
		})
	}
}

func dataVersions(d *dataCommand) {
	d.define("versions STORE KEY", "List a key's versions, oldest first", reads, 2, 2)
	var op ops.Versions
	d.scopeFlag(&op.Place)
	d.work = func(args []string) (*answer, error) {
		op.Name, op.Key = ops.Text(args[0]), ops.Text(args[1])
		return perform(d, op, func(a *answer, versions []ops.Version) {
			var rows [][]string
			for _, v := range versions {
				rows = append(rows, []string{v.ID, moment(v.Updated), moment(v.Expires), brief(v.Value) + onlyIf(v.Deleted, "(removed)")})
			}
			a.table("VERSION,WRITTEN,EXPIRES,VALUE", rows)
		})
	}
}

func dataDiff(d *dataCommand) {
	d.define("diff STORE KEY", "Compare two versions of a key", reads, 2, 2)
	var op ops.Diff
	d.scopeFlag(&op.Place)
	d.momentFlag(&op.From, "from", "a `VERSION` or a time (default the version before --to)")
	d.momentFlag(&op.To, "to", "a `VERSION` or a time (default the latest)")
	d.work = func(args []string) (*answer, error) {
		op.Name, op.Key = ops.Text(args[0]), ops.Text(args[1])
		return perform(d, op, func(a *answer, differences []ops.Difference) {
			if a.differences("", differences); len(differences) == 0 {
				a.line("No differences.")
			}
		})
	}
}

func dataRevert(d *dataCommand) {
	d.define("revert STORE [KEY] --to VERSION|TIME", "Bring a key, or a whole store, back to what it held", writes, 1, 2)
	var op ops.Revert
	d.momentFlag(&op.Moment, "to", "the `VERSION` or the time to go back to")
	d.scopeFlag(&op.Place)
	d.prefixFlag(&op.Prefix, "the keys of a store")
	d.dryRunFlag()
	d.work = func(args []string) (*answer, error) {
		if op.Name, op.DryRun = ops.Text(args[0]), d.dryRun; len(args) == 2 {
			op.Key = ops.Text(args[1])
		}
		return perform(d, op, func(a *answer, keys []ops.Reverted) {
			skipped := 0
			for _, key := range keys {
				a.line("%s %s/%s%s", key.Action, key.Scope, key.Key, onlyIf(key.Note != "", ": "+key.Note))
				if a.differences("  ", key.Differences); key.Action == ops.Skipped {
					skipped, a.failed = skipped+1, exitStatus(statusFailed)
				}
			}
			a.line("%s changed%s%s.", report.Count(len(keys)-skipped, "key")+onlyIf(d.dryRun, " would be"),
				onlyIf(skipped > 0, ", and "+strconv.Itoa(skipped)+" skipped"), onlyIf(d.dryRun, "; this was a dry run"))
		})
	}
}
