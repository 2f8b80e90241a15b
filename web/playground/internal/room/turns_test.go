package room

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestBusyRoomsTakeTurnsAndAShortRunDoesNotQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		one := make(turns, 1)
		work := func(s *share) {
			time.Sleep(time.Millisecond)
			s.worked(ctx)
		}
		done := make(chan int)
		for range 4 {
			go func() {
				s, milliseconds := &share{turns: one}, 0
				for ; ctx.Err() == nil; milliseconds++ {
					work(s)
				}
				s.mayRest()
				done <- milliseconds
			}()
		}
		time.Sleep(10 * time.Second)
		began, short := time.Now(), &share{turns: one}
		for range 50 {
			work(short)
		}
		if took := time.Since(began); took != 50*time.Millisecond {
			t.Errorf("50 ms of work took %v", took)
		}
		cancel()
		for range 4 {
			if got := <-done; got < 2300 || got > 3000 {
				t.Errorf("one of four busy rooms got %d ms of 10 s", got)
			}
		}
	})
}
