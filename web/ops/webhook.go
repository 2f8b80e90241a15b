package ops

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim/ops"
	"github.com/sandstore/sandstore/stores/wire"
)

// Roblox documents the deadline and the retries, but not the pause between them.
const (
	webhookDeadline = 5 * time.Second
	webhookRetries  = 5
	webhookPause    = time.Second
)

// Webhook sends Roblox's notification of a right-to-erasure request. Its URL
// comes from the operator's command line, and from no request, script or file.
type Webhook struct {
	url             *url.URL
	secret          string
	deadline, pause time.Duration
}

// NewWebhook returns a webhook that signs with secret, unless that is empty.
func NewWebhook(address, secret string) (*Webhook, error) {
	to, err := parseURL(address)
	if err != nil {
		return nil, err
	}
	return &Webhook{to, secret, webhookDeadline, webhookPause}, nil
}

// Delivered is what Notify says of a success.
const Delivered = "delivered"

// Notify sends, and says what came of it.
func (h *Webhook) Notify(ctx context.Context, userID int64, at ops.Time) string {
	if err := h.Send(ctx, userID, at); err != nil {
		return err.Error()
	}
	return Delivered
}

// Send tells the receiver that a user asked to be forgotten at that time, and
// tries again until it answers with a success.
func (h *Webhook) Send(ctx context.Context, userID int64, at ops.Time) error {
	type payload struct {
		UserID  int64   `json:"UserId"`
		GameIDs []int64 `json:"GameIds"`
	}
	body, err := ops.Marshal(struct {
		ID           string `json:"NotificationId"`
		EventType    string
		EventTime    string
		EventPayload payload
	}{uuid.NewString(), "RightToErasureRequest", wire.Time(at).UTC().Format("2006-01-02T15:04:05.0000000Z"), payload{userID, []int64{protocol.GameID}}})
	if err != nil {
		return err
	}
	for retries := 0; ; retries++ {
		if err = h.attempt(ctx, body); err == nil {
			return nil
		} else if retries == webhookRetries {
			return fmt.Errorf("not delivered after %d retries: %w", retries, err)
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("not delivered: %w", err)
		case <-time.After(h.pause):
		}
	}
}

func (h *Webhook) attempt(ctx context.Context, body []byte) error {
	ctx, cancel := context.WithTimeout(ctx, h.deadline)
	defer cancel()
	// Receivers compare the time with their own clock, so it is the real one.
	sent := strconv.FormatInt(time.Now().Unix(), 10)
	signature := "t=" + sent
	if h.secret != "" {
		mac := hmac.New(sha256.New, []byte(h.secret))
		mac.Write(append([]byte(sent+"."), body...))
		signature += ",v1=" + base64.StdEncoding.EncodeToString(mac.Sum(nil))
	}
	response, err := post(ctx, h.url, body, "roblox-signature", signature)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("no answer within %s", h.deadline)
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the receiver answered with status %d", response.StatusCode)
	}
	return nil
}
