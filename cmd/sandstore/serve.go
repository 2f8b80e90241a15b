package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/sandstore/sandstore/cmd/sandstore/internal/settings"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/web/loopback"
	"github.com/sandstore/sandstore/web/playground"
)

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the playground: run scripts in a browser, and watch keys and quotas",
		Long: `Serve the playground: run scripts in a browser, and watch keys and quotas.

Scripts run in the WebAssembly sandbox. Each browser has a universe of its own,
which is kept in memory until Ctrl+C.`,
		Args: cobra.NoArgs,
	}
	address := cmd.Flags().String("listen", "127.0.0.1:8080", "serve on this loopback `ADDRESS`; port 0 picks a free one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return serve(cmd, *address) }
	return cmd
}

func serve(cmd *cobra.Command, address string) error {
	listener, err := loopback.Listen(address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("%s is in use; choose another port with --listen", address)
	}
	if err != nil {
		return err
	}
	defer listener.Close()
	site := playground.New(playground.Config{Limits: playground.DefaultLimits(), Plan: planFromComments})
	defer site.Close()
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "The playground is at http://%s (Ctrl+C stops it)\n", listener.Addr()); err != nil {
		return err
	}

	server := &http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	defer context.AfterFunc(cmd.Context(), func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// planFromComments reads a script's "-- sandstore:" comments. On the page they may
// shape the job, but not the world or the limits that it runs under.
func planFromComments(script sim.Source) (job sim.Job, ignored []string, err error) {
	comments, err := settings.FromComments(script)
	if err != nil {
		return job, nil, err
	}
	var taken []settings.Assignment
	for _, a := range comments {
		if slices.Contains([]string{"servers", "players", "for"}, a.Key) {
			taken = append(taken, a)
		} else {
			ignored = append(ignored, a.Key)
		}
	}
	s, err := settings.Resolve(nil, taken, nil)
	if err != nil {
		return job, nil, err
	}
	return s.Job, ignored, nil
}
