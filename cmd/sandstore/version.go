package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/sandstore/sandstore/web/editor"
)

// release is set by the linker, for an archive. Other builds have what Go took from git.
var release string

func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok {
		name = cmp.Or(name, info.Main.Version)
	}
	codeEditor := "with"
	if editor.BundleURL() == "" {
		codeEditor = "without"
	}
	return fmt.Sprintf("%s (%s, %s/%s, %s the code editor)", cmp.Or(name, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH, codeEditor)
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version, and what the binary was built for",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "sandstore version", version())
			return err
		},
	}
}
