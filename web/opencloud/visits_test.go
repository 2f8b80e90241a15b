package opencloud

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

func TestWritesThatWaitTogetherShareOneCommitAndItsFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		applied, commits, diskFull := 0, 0, errors.New("the disk is full")
		config := sim.DefaultConfig()
		config.Checkpoint = func() error {
			if applied == 0 {
				return nil
			}
			commits++
			return diskFull
		}
		session, err := sim.New(config).Open(context.Background())
		if err != nil {
			t.Fatal(err)
		}
		room := NewSessionRoom()
		room.Attach(session, nil)

		var clients sync.WaitGroup
		for range 20 {
			clients.Go(func() {
				err := room.Do(t.Context(), func(s Stores) {
					applied++
					s.Apply(&wire.Request{Kind: wire.Standard, Op: wire.OpSet, Name: "s", Scope: "global", Key: "k", Value: "1"}, new(wire.Reply))
				})
				if !errors.Is(err, diskFull) {
					t.Errorf("a client was told %v", err)
				}
			})
		}
		synctest.Wait()
		session.Serve(func() bool { return applied == 20 })
		clients.Wait()
		if applied != 20 || commits != 1 {
			t.Errorf("%d writes took %d commits", applied, commits)
		}
		_, _ = session.Close() // it repeats the failure
	})
}
