// Package marketplace is MarketplaceService, as far as save code meets it:
// receipts, prompts and ownership. The world remembers what users have bought, and
// decides when a receipt comes again. A player who is prompted always buys.
package marketplace

import (
	"strconv"

	"github.com/sandstore/sandstore/bindings/internal/datatypes"
	"github.com/sandstore/sandstore/bindings/internal/errands"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/internal/services"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

type service struct {
	instance.Instance
	callback vm.Value
	held     []*heldReceipt
}

// New returns a server's MarketplaceService.
func New(s *vm.State) *instance.Instance {
	m := vm.Local[service](s)
	m.Init(s, class, m)
	return &m.Instance
}

// finished names the event that ends the prompt for each kind of item.
var finished = map[string]string{
	protocol.Product: "PromptProductPurchaseFinished", protocol.GamePass: "PromptGamePassPurchaseFinished",
	protocol.Asset: "PromptPurchaseFinished", protocol.Bundle: "PromptBundlePurchaseFinished",
}

var class = object.Define(object.Class{Name: "MarketplaceService", Super: instance.Class, Members: []object.Member{
	object.Writable(object.Property("ProcessReceipt", "(receipt: {[string]: any}) -> Enum.ProductPurchaseDecision",
		"Is given each purchase of a developer product, again and again until it returns PurchaseGranted.",
		func(*service, *vm.Thread) vm.Value {
			panic(object.Errorf("ProcessReceipt is a callback member of MarketplaceService; you can only set the callback value, get is not available"))
		}), (*service).setCallback),

	prompt("PromptProductPurchase", protocol.Product), prompt("PromptGamePassPurchase", protocol.GamePass),
	prompt("PromptPurchase", protocol.Asset), prompt("PromptBundlePurchase", protocol.Bundle),
	instance.NamedEvent(finished[protocol.Product], "(userId: number, productId: number, isPurchased: boolean)", "Fires when a prompt closes. Grant in ProcessReceipt, not here."),
	instance.NamedEvent(finished[protocol.GamePass], "(player: Player, gamePassId: number, wasPurchased: boolean)", "Fires when a prompt closes."),
	instance.NamedEvent(finished[protocol.Asset], "(player: Player, assetId: number, isPurchased: boolean)", "Fires when a prompt closes."),
	instance.NamedEvent(finished[protocol.Bundle], "(player: Player, bundleId: number, wasPurchased: boolean)", "Fires when a prompt closes."),
	instance.NamedEvent("PromptPremiumPurchaseFinished", "()", "Never fires here."),
	instance.NamedEvent("PromptSubscriptionPurchaseFinished", "(player: Player, subscriptionId: string, didTryPurchasing: boolean)", "Never fires here."),
	instance.NamedEvent("PromptBulkPurchaseFinished", "(player: Player, status: any, results: any)", "Never fires here."),

	owns("UserOwnsGamePassAsync", "userId: number", protocol.GamePass, object.Args.Int),
	owns("PlayerOwnsAssetAsync", "player: Player", protocol.Asset, playerID), owns("PlayerOwnsAsset", "player: Player", protocol.Asset, playerID),
	owns("PlayerOwnsBundleAsync", "player: Player", protocol.Bundle, playerID), owns("PlayerOwnsBundle", "player: Player", protocol.Bundle, playerID),
	productInfo("GetProductInfoAsync"), productInfo("GetProductInfo"),
}})

func playerID(args object.Args, i int) int64 {
	player, ok := services.PlayerOf(args.At(i))
	if !ok {
		panic(args.CastError(i, "Player"))
	}
	return player.UserID
}

func prompt(name, kind string) object.Member {
	return object.Method(name, "(player: Player, id: number)", "Offers the player an item, which is bought a second later.",
		func(_ *service, t *vm.Thread, args object.Args) vm.Value {
			errands.Of(t.State()).Order(t, protocol.Errand{Kind: protocol.Prompt, Name: kind, Users: []int64{playerID(args, 0)}, Number: args.Int(1)})
			return vm.None
		})
}

func owns(name, who, kind string, userID func(object.Args, int) int64) object.Member {
	return object.Method(name, "("+who+", id: number): boolean", "Whether the user has bought the item.",
		func(_ *service, t *vm.Thread, args object.Args) vm.Value {
			return errands.Of(t.State()).Ask(t, protocol.Errand{Kind: protocol.Owns, Name: kind, Users: []int64{userID(args, 0)}, Number: args.Int(1)},
				func(_ *vm.Thread, answer *protocol.Errand) vm.Value { return vm.Bool(answer.Data == "true") })
		})
}

var infoKeys = object.Keys("Name", "Description", "PriceInRobux", "ProductId", "TargetId", "AssetId", "IconImageAssetId", "IsForSale")

func productInfo(name string) object.Member {
	return object.Method(name, "(id: number, infoType: Enum.InfoType?): {[string]: any}", "A made-up description of an item.",
		func(_ *service, t *vm.Thread, args object.Args) vm.Value {
			scheduler.Of(t).Notice(t, "MarketplaceService has no catalog here, so names and prices are made up")
			id := vm.Number(float64(args.Int(0)))
			return object.Record(t, infoKeys, vm.String("Item "+strconv.FormatInt(args.Int(0), 10)), vm.String(""), vm.Int(protocol.Price), id, id, id, vm.Int(0), vm.True)
		})
}

// Announce ends the prompt for an item that a player of this server has bought.
func Announce(s *vm.State, players *services.Players, bought *protocol.Errand) {
	who := players.Find(bought.Users[0])
	if bought.Name == protocol.Product {
		who = vm.Number(float64(bought.Users[0]))
	}
	vm.Local[service](s).Fire(finished[bought.Name], who, vm.Number(float64(bought.Number)), vm.True)
}

// callbackWait is how many seconds a receipt waits for ProcessReceipt to be set.
// Then it counts as granted, as it does in a game that has no callback.
const callbackWait = 30

type heldReceipt struct {
	*protocol.Errand
	desk  *errands.Desk
	taken bool
}

func (h *heldReceipt) Live() bool { return !h.taken }

func (h *heldReceipt) Run() {
	h.taken = true
	decide(h.desk, h.Errand, true)
}

func (m *service) setCallback(t *vm.Thread, value object.Args) {
	if m.callback = object.Optional(value, 0, object.Args.Function, vm.Nil); m.callback.IsNil() {
		return
	}
	for _, h := range m.held {
		if !h.taken {
			h.taken = true
			m.process(t, h.Errand)
		}
	}
	m.held = nil
}

// Offer hands a receipt to ProcessReceipt.
func Offer(s *vm.State, receipt *protocol.Errand) {
	m, desk := vm.Local[service](s), errands.Of(s)
	if !m.callback.IsNil() {
		desk.Do(func(t *vm.Thread) { m.process(t, receipt) })
		return
	}
	h := &heldReceipt{Errand: receipt, desk: desk}
	m.held = append(m.held, h)
	desk.Tasks.After(callbackWait, h)
}

var currencyKey, channelKey = vm.Name("CurrencyType"), vm.Name("ProductPurchaseChannel")

func (m *service) process(t *vm.Thread, receipt *protocol.Errand) {
	s := t.State()
	desk := errands.Of(s)
	info := desk.Decode(t, receipt.Data)
	info.AsTable().Set(currencyKey, datatypes.EnumNamed("CurrencyType").Item(s, "Robux"))
	info.AsTable().Set(channelKey, datatypes.EnumNamed("ProductPurchaseChannel").Item(s, "InExperience"))
	desk.Call(m.callback, []vm.Value{info}, func(t *vm.Thread, results vm.Args, failure *scheduler.Failure) {
		if t != nil && failure != nil {
			desk.Tasks.Report(failure)
		}
		decide(desk, receipt, vm.RawEqual(results.At(0), datatypes.EnumNamed("ProductPurchaseDecision").Item(s, "PurchaseGranted")))
	})
}

func decide(desk *errands.Desk, receipt *protocol.Errand, granted bool) {
	decision := protocol.Errand{Kind: protocol.Decide, Name: receipt.Name, Users: receipt.Users}
	if granted {
		decision.Number = 1
	}
	desk.Tell(scheduler.Site{}, decision)
}
