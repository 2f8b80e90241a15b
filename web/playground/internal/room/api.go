package room

import (
	"context"

	"github.com/sandstore/sandstore/web/opencloud"
)

// API returns the room as Open Cloud reaches it. The values for one room are equal.
func (r *Room) API() opencloud.Room { return api{r.keeper.api, r} }

// api also makes durable what scripts have written, before a reply may show it.
type api struct {
	*opencloud.SessionRoom
	room *Room
}

func (a api) Do(ctx context.Context, visit func(opencloud.Stores)) error {
	return a.DoSaved(ctx, visit, a.room.keeper.save)
}

func (a api) Execute(ctx context.Context, task opencloud.Task) (opencloud.Outcome, error) {
	outcome, err := a.SessionRoom.Execute(ctx, task)
	if err == nil {
		err = a.room.View(ctx, func(Site) {})
	}
	return outcome, err
}
