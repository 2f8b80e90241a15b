package opencloud_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sandstore/sandstore/web/opencloud/opencloudtest"
)

// BenchmarkLoopback sends requests over kept connections, from several goroutines.
// "constant" is net/http alone, answering with the bytes of "read".
func BenchmarkLoopback(b *testing.B) {
	const profile = `{"value":{"Coins":1250,"Level":17,"Items":["sword","shield","potion"],"Settings":{"Music":true}},"users":["users/42"]}`
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}
	defer client.CloseIdleConnections()
	send := func(b *testing.B, method, url, body string, to io.Writer) {
		req, _ := http.NewRequest(method, url, strings.NewReader(body))
		req.Header.Set("x-api-key", opencloudtest.Key)
		res, err := client.Do(req)
		if err != nil {
			b.Error(err)
			return
		}
		defer res.Body.Close()
		if _, err := io.Copy(to, res.Body); err != nil || res.StatusCode != http.StatusOK {
			b.Error(res.Status, err)
		}
	}
	key := opencloudtest.New(b, limitsOff).URL + entries + "/a?allowMissing=true"
	var answer strings.Builder
	send(b, "PATCH", key, profile, &answer)
	constant := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, answer.String())
	}))
	defer constant.Close()

	for _, test := range []struct{ name, method, url, body string }{
		{"constant", "GET", constant.URL + entries + "/a?allowMissing=true", ""}, {"read", "GET", key, ""}, {"write", "PATCH", key, profile},
	} {
		b.Run(test.name, func(b *testing.B) {
			b.ReportAllocs()
			b.SetParallelism(4)
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					send(b, test.method, test.url, test.body, io.Discard)
				}
			})
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "requests/s")
		})
	}
}
