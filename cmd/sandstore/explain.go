package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandstore/sandstore/sim/findings"
)

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "explain [ID]",
		Short:   "Explain a finding, or list them all",
		Example: "  sandstore explain lost-update",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text := listRules()
			if len(args) > 0 {
				rule, err := findings.Lookup(args[0])
				if err != nil {
					return err
				}
				text = explainRule(rule)
			}
			_, err := io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	for _, rule := range findings.Rules() {
		cmd.ValidArgs = append(cmd.ValidArgs, rule.ID)
	}
	return cmd
}

func ruleTitle(rule findings.Rule) string {
	if rule.DataLoss {
		return rule.ID + " (data loss)"
	}
	return rule.ID
}

func listRules() string {
	var b strings.Builder
	for _, rule := range findings.Rules() {
		b.WriteString(ruleTitle(rule) + "\n" + paragraph(rule.When+"."))
	}
	return b.String() + "\nFor the reason and the fix: sandstore explain ID\n"
}

func explainRule(rule findings.Rule) string {
	return fmt.Sprintf(`%s

When it is raised
%s
Why it matters
%s
Fix
%s
To silence it
    -- sandstore-ignore: %[5]s
        on the line of the call, or the line before
    -- sandstore-ignore-file: %[5]s
        anywhere in the file
    silence = [%[5]q]
        in sandstore.toml
`, ruleTitle(rule), paragraph(rule.When+"."), paragraph(rule.Why), paragraph(rule.Fix), rule.ID)
}

// paragraph indents text and breaks it into lines for a terminal.
func paragraph(text string) string {
	const indent, width = "   ", 80
	done, line := "", indent
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "`", "")) {
		if len(line)+1+len(word) > width {
			done, line = done+line+"\n", indent
		}
		line += " " + word
	}
	return done + line + "\n"
}
