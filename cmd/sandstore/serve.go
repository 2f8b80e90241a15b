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
	"github.com/sandstore/sandstore/web/opencloud"
	webops "github.com/sandstore/sandstore/web/ops"
	"github.com/sandstore/sandstore/web/playground"
)

// serveCommand is what "sandstore serve" was told.
type serveCommand struct {
	cmd     *cobra.Command
	options *options
	address string
	apiKeys []string
	webhook func() (*webops.Webhook, error)
	paths   []string
}

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [PATH...]",
		Short: "Serve the playground and the REST API",
		Long: `Serve the playground, where scripts run in a browser beside live keys and quotas,
and Roblox's Open Cloud API for the same stores.

The printed link opens the main room, which is universe 1. A browser that comes
without it gets a room of its own. With a PATH, as for "sandstore run", the main
room runs that game, and runs it again whenever one of its files is saved.

Scripts run in the WebAssembly sandbox. Without --data, nothing outlives Ctrl+C.`,
		Example: `  sandstore serve
  sandstore serve default.project.json --data game.db --api-key test-key`,
	}
	s := &serveCommand{cmd: cmd}
	cmd.Flags().StringVar(&s.address, "listen", "127.0.0.1:8080", "serve on this loopback `ADDRESS`; port 0 picks a free one")
	cmd.Flags().StringArrayVar(&s.apiKeys, "api-key", nil, "let this `KEY`, or KEY=SCOPE,SCOPE, open the main room; may be repeated")
	s.webhook = addWebhookFlag(cmd)
	s.options = addOptions(cmd, "data", "servers", "players", "other_users", "seed", "start", "for", "speed", "latency", "limits", "faults", "studio", "api_access")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		s.paths = paths
		return s.serve(cmd.Context())
	}
	return cmd
}

func (s *serveCommand) serve(ctx context.Context) (err error) {
	config := playground.Config{Limits: playground.DefaultLimits(), Settings: s.visitorSettings}
	for _, text := range s.apiKeys {
		key, err := opencloud.ParseKey(text)
		if err != nil {
			return fmt.Errorf("--api-key: %w", err)
		}
		config.APIKeys = append(config.APIKeys, key)
	}
	if config.Webhook, err = s.webhook(); err != nil {
		return err
	}
	first, err := s.load()
	if err != nil {
		return err
	}
	config.Data = first.settings.Data

	listener, err := loopback.Listen(s.address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("%s is in use; choose another port with --listen", s.address)
	}
	if err != nil {
		return err
	}
	defer listener.Close()
	site, err := playground.New(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, site.Close()) }()
	if first.game != nil {
		site.RunProject(first.game, forRoom(first.settings, nil))
		go s.watch(ctx, site, first)
	}

	path, key := site.MainRoom()
	if len(s.apiKeys) > 0 {
		key = "as given"
	}
	const greeting = "The playground is at http://%[1]s%[2]s\nThe REST API is at http://%[1]s for universe 1, with x-api-key %[3]s\nCtrl+C stops both.\n"
	if _, err := fmt.Fprintf(s.cmd.OutOrStdout(), greeting, listener.Addr(), path, key); err != nil {
		return err
	}
	server := &http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 2 * time.Minute, IdleTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// near is where the search for sandstore.toml begins.
func (s *serveCommand) near() string {
	if len(s.paths) == 0 {
		return "."
	}
	return s.paths[0]
}

// notForVisitors are the settings that concern the process, or another command.
var notForVisitors = []string{"data", "sandbox", "sandbox_memory", "json", "strict", "forecast", "seeds"}

// visitorSettings resolves settings as "sandstore run" does, for scripts from a browser.
func (s *serveCommand) visitorSettings(scripts []sim.Source) (playground.Settings, error) {
	fromFile, err := s.options.readFile(s.near())
	if err != nil {
		return playground.Settings{}, err
	}
	var taken []settings.Assignment
	var ignored []string
	for _, script := range scripts {
		comments, err := settings.FromComments(script)
		if err != nil {
			return playground.Settings{}, err
		}
		for _, a := range comments {
			if slices.Contains(notForVisitors, a.Key) {
				ignored = append(ignored, a.Key)
			} else {
				taken = append(taken, a)
			}
		}
	}
	resolved, err := settings.Resolve(fromFile, taken, s.options.flags)
	if err != nil {
		return playground.Settings{}, err
	}
	return forRoom(resolved, ignored), nil
}

func forRoom(s *settings.Settings, ignored []string) playground.Settings {
	return playground.Settings{World: s.World, Job: s.Job, StartGiven: s.StartGiven, ForGiven: s.ForGiven, Silence: s.Silence, Alerts: s.Alerts, Ignored: ignored}
}
