package room

import (
	"cmp"
	"context"

	"github.com/sandstore/sandstore/web/opencloud"
)

// API returns the room as Open Cloud reaches it. The values for one room are equal.
func (r *Room) API() opencloud.Room { return api{r.keeper.api, r} }

// api also makes durable what scripts have written, before a request may see it.
type api struct {
	*opencloud.SessionRoom
	room *Room
}

func (a api) Do(ctx context.Context, visit func(opencloud.Stores)) error {
	var unsaved error
	err := a.SessionRoom.Do(ctx, func(s opencloud.Stores) {
		if unsaved = a.room.keeper.save(); unsaved == nil {
			visit(s)
		}
	})
	return cmp.Or(err, unsaved)
}

func (a api) Execute(ctx context.Context, task opencloud.Task) (opencloud.Outcome, error) {
	outcome, err := a.SessionRoom.Execute(ctx, task)
	if err == nil {
		err = a.room.View(ctx, func(Site) {})
	}
	return outcome, err
}
