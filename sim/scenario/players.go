package scenario

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
)

func (c *call) join() ([]any, error) {
	var userID int64
	var options struct {
		Name         string
		TeleportData json.RawMessage
	}
	if err := c.args.unpack("the user id", &userID, "options?", &options); err != nil {
		return nil, err
	}
	player := sim.Player{UserID: userID, Name: options.Name}
	if options.TeleportData != nil {
		player.JoinData = fmt.Sprintf(`{"SourceGameId":%d,"SourcePlaceId":%d,"TeleportData":%s}`, protocol.GameID, protocol.PlaceID, options.TeleportData)
	}
	return nil, c.server.Join(player)
}

func (c *call) leave() ([]any, error) {
	var userID int64
	if err := c.args.unpack("the user id", &userID); err != nil {
		return nil, err
	}
	return nil, c.server.Leave(userID)
}

// present checks that a user is on the server whose method was called, if one was.
func (c *call) present(userID int64) error {
	if c.server != nil && c.session.ServerOf(userID) != c.server {
		return fmt.Errorf("user %d is not on server %d", userID, c.server.ID())
	}
	return nil
}

func (c *call) move() ([]any, error) {
	var userID int64
	var to handle
	if err := c.args.unpack("the user id", &userID, "the destination", &to); err != nil {
		return nil, err
	}
	server, err := c.find(to)
	if err = cmp.Or(err, c.present(userID)); err != nil {
		return nil, err
	}
	return nil, c.session.Move(userID, server)
}

func (c *call) serverOf() ([]any, error) {
	var userID int64
	err := c.args.unpack("the user id", &userID)
	return []any{describe(c.session.ServerOf(userID))}, err
}

func (c *call) players() ([]any, error) {
	ids := []int64{}
	for _, player := range c.server.Players() {
		ids = append(ids, player.UserID)
	}
	return []any{ids}, nil
}

func (c *call) purchase() ([]any, error) {
	var userID, productID int64
	price := int64(protocol.Price)
	if err := cmp.Or(c.args.unpack("the user id", &userID, "the product id", &productID, "the price?", &price), c.present(userID)); err != nil {
		return nil, err
	}
	return []any{c.session.Purchase(userID, productID, price)}, nil
}

func (c *call) buyGamePass() ([]any, error) {
	var userID, passID int64
	err := c.args.unpack("the user id", &userID, "the pass id", &passID)
	if err == nil {
		c.session.BuyGamePass(userID, passID)
	}
	return nil, err
}

func (c *call) receipts() ([]any, error) {
	var userID int64
	err := c.args.unpack("the user id", &userID)
	open := []any{}
	for _, r := range c.session.Receipts(userID) {
		open = append(open, map[string]any{"purchaseId": r.PurchaseID, "productId": r.ProductID})
	}
	return []any{open}, err
}
