package ops

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/sandstore/sandstore/sim/ops"
)

// direct follows no redirect, which would carry a key or a signed body elsewhere.
var direct = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Client is a running server as an ops.Target.
type Client struct {
	base   *url.URL
	apiKey string
}

// NewClient returns a client of the server at a URL such as http://127.0.0.1:8080.
func NewClient(address, apiKey string) (*Client, error) {
	base, err := parseURL(address)
	return &Client{base, apiKey}, err
}

func parseURL(address string) (*url.URL, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, fmt.Errorf("%q is not a URL such as http://127.0.0.1:8080", address)
	}
	return parsed, nil
}

// Do implements ops.Target.
func (c *Client) Do(ctx context.Context, call ops.Call) error {
	body, err := ops.Marshal(call.Arguments)
	if err != nil {
		return err
	}
	response, err := post(ctx, c.base.JoinPath(pathPrefix, call.Name), body, keyHeader, c.apiKey)
	if err != nil {
		return fmt.Errorf("%w at %s: %w", ops.ErrNoAnswer, c.base.Redacted(), err)
	}
	defer response.Body.Close()
	answer := json.NewDecoder(response.Body)
	var failure problem
	switch {
	case response.StatusCode == http.StatusOK:
		if err := answer.Decode(call.Result); err != nil {
			return fmt.Errorf("%w at %s: %w", ops.ErrNoAnswer, c.base.Redacted(), err)
		}
		return nil
	case answer.Decode(&failure) != nil || failure.Message == "":
		return fmt.Errorf("%s answered %s; is it a \"sandstore serve\"?", c.base.Redacted(), response.Status)
	case response.StatusCode == http.StatusServiceUnavailable:
		return fmt.Errorf("%w at %s: %s", ops.ErrNoAnswer, c.base.Redacted(), failure.Message)
	}
	return errors.New(failure.Message)
}

// post sends JSON with one more header.
func post(ctx context.Context, to *url.URL, body []byte, header, value string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(header, value)
	response, err := direct.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // a webhook's URL is a secret
	}
	return response, err
}
