package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandstore/sandstore/sim/ops"
	"github.com/sandstore/sandstore/sim/report"
	webops "github.com/sandstore/sandstore/web/ops"
)

const webhookSecretVariable = "SANDSTORE_WEBHOOK_SECRET"

// addWebhookFlag defines --webhook. It is a flag alone, so that no script or
// settings file can make Sandstore call out. The result is nil without it.
func addWebhookFlag(cmd *cobra.Command) func() (*webops.Webhook, error) {
	address := cmd.Flags().String("webhook", "", "post each erasure to this `URL`, signed with $"+webhookSecretVariable)
	return func() (*webops.Webhook, error) {
		if *address == "" {
			return nil, nil
		}
		return webops.NewWebhook(*address, os.Getenv(webhookSecretVariable))
	}
}

func dataForget(d *dataCommand) {
	d.define("forget USER_ID --templates FILE", "Erase a user's data by templates, and report what still mentions the user", writes, 1, 1)
	templates := d.Flags().String("templates", "", "Roblox's user_data_templates, in this JSON `FILE`")
	d.dryRunFlag()
	strict := d.Flags().Bool("strict", false, "exit with status 1 if anything still mentions the user")
	webhook := addWebhookFlag(d.Command)
	d.work = func(args []string) (*answer, error) {
		hook, err := webhook()
		if err != nil {
			return nil, err
		}
		op, err := d.readForget(args[0], *templates)
		if err != nil {
			return nil, err
		}
		result, err := ops.Do(d.Context(), d.target, op)
		if err != nil {
			return nil, err
		}
		if hook != nil && !d.dryRun {
			result.Webhook = hook.Notify(d.Context(), op.UserID, result.At)
		}
		a := &answer{result: result}
		showForgotten(a, op, result)
		if *strict && len(result.Mentions) > 0 || result.Webhook != "" && result.Webhook != webops.Delivered {
			a.failed = exitStatus(statusFailed)
		}
		return a, nil
	}
}

func (d *dataCommand) readForget(user, templates string) (op ops.Forget, err error) {
	if op.UserID, err = strconv.ParseInt(user, 10, 64); err != nil {
		return op, fmt.Errorf("a user id is a whole number, not %q", user)
	}
	if op.DryRun = d.dryRun; templates == "" && op.DryRun {
		return op, nil
	} else if templates == "" {
		return op, errors.New("name the templates with --templates; --dry-run alone lists what mentions the user")
	}
	data, err := d.readFile(templates)
	if err != nil {
		return op, err
	}
	if op.Templates, err = ops.ParseTemplates(data); err != nil {
		return op, fmt.Errorf("%s: %w", templates, err)
	}
	return op, nil
}

func showForgotten(a *answer, op ops.Forget, result ops.Forgotten) {
	var rows [][]string
	for i, m := range result.Matches {
		found := "nothing"
		if m.Keys > 0 {
			found = report.Count(m.Keys, "key") + ", " + report.Count(m.Versions, "version")
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), m.Kind.String(), string(m.Name), string(m.Scope), string(m.Key) + onlyIf(m.Key == "", "(all)"), found})
	}
	erased, remains := "ERASED", "still mentions"
	if op.DryRun {
		erased, remains = "WOULD ERASE", "would still mention"
	}
	if rows != nil {
		a.table("TEMPLATE,KIND,NAME,SCOPE,KEY,"+erased, rows)
		a.line("")
	}
	rows = nil
	for _, m := range result.Mentions {
		rows = append(rows, []string{m.Kind.String(), string(m.Name), scopeOf(m.Place), string(m.Key), strings.Join(m.In, ", ")})
	}
	if rows == nil {
		a.line("Nothing %s user %d.", remains, op.UserID)
	} else {
		a.line("What %s user %d:", remains, op.UserID)
		a.table("KIND,NAME,SCOPE,KEY,IN", rows)
	}
	if result.Webhook != "" {
		a.line("Webhook: %s.", result.Webhook)
	}
}
