package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/sandstore/sandstore/cmd/sandstore/internal/settings"
	"github.com/sandstore/sandstore/sim/project"
	"github.com/sandstore/sandstore/web/playground"
)

// pollEvery is how often a served project's files are looked at.
const pollEvery = 200 * time.Millisecond

// loaded is the operator's game, if there is one, and the settings.
type loaded struct {
	game     *project.Project
	settings *settings.Settings
	stamps   stamps // also after an error
}

func (s *serveCommand) load() (l loaded, err error) {
	if len(s.paths) == 0 {
		l.settings, err = s.options.resolve(s.near(), nil)
		return l, err
	}
	if slices.Contains(s.paths, "-") {
		return l, errors.New("serve watches files, so it cannot read standard input")
	}
	began := time.Now()
	l.game, err = project.Load(s.paths...)
	watched := append([]string{s.options.find(s.near())}, s.paths...)
	if l.game != nil {
		watched = append(watched, l.game.Files...)
	}
	l.stamps = stampAll(watched)
	for path, stamp := range l.stamps {
		if stamp.changed >= began.UnixNano() && stamp.changed <= time.Now().UnixNano() {
			stamp.changed = 0 // it may have been saved after it was read
			l.stamps[path] = stamp
		}
	}
	switch {
	case err != nil:
	case len(l.game.Scripts) == 0:
		err = fmt.Errorf("%s holds no script that a server would start", strings.Join(s.paths, ", "))
	default:
		l.settings, err = s.options.resolve(s.near(), startingSources(l.game))
	}
	return l, err
}

// watch runs the project again whenever it has changed. While it cannot be read,
// the game that was running goes on.
func (s *serveCommand) watch(ctx context.Context, site *playground.Server, last loaded) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for previous := last.stamps; ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		now := stampAll(slices.Collect(maps.Keys(last.stamps)))
		settled := maps.Equal(now, previous) // an editor may save in several steps
		if previous = now; !settled || maps.Equal(now, last.stamps) {
			continue
		}
		next, err := s.load()
		switch {
		case maps.Equal(next.stamps.files(), last.stamps.files()): // something else came or went in a folder
		case err != nil:
			text := "The project was not reloaded: " + err.Error()
			_, _ = fmt.Fprintln(s.cmd.ErrOrStderr(), text)
			_ = site.Warn(ctx, text) // the terminal has it in any case
		default:
			site.RunProject(next.game, forRoom(next.settings, nil))
		}
		last = next
	}
}

// stamps tell versions of files and folders apart. One that is missing has the zero stamp.
type stamps map[string]stamp

type stamp struct {
	changed, size int64
	folder        bool
}

func stampAll(paths []string) stamps {
	all := stamps{}
	for _, path := range paths {
		all[path] = stamp{}
		if info, err := os.Stat(path); err == nil {
			all[path] = stamp{info.ModTime().UnixNano(), info.Size(), info.IsDir()}
		}
	}
	return all
}

func (s stamps) files() stamps {
	files := maps.Clone(s)
	maps.DeleteFunc(files, func(_ string, s stamp) bool { return s.folder })
	return files
}
