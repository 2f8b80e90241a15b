package opencloud_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/sandstore/sandstore/web/opencloud/opencloudtest"
)

// TestOpenblox runs the suite in ./openblox, which uses that npm client.
func TestOpenblox(t *testing.T) {
	node, err := exec.LookPath("node")
	if err == nil {
		_, err = os.Stat("openblox/node_modules/openblox")
	}
	if err != nil {
		missing := t.Skipf
		if os.Getenv("CI") != "" {
			missing = t.Fatalf
		}
		missing("the suite needs node, and `npm ci` in web/opencloud/openblox: %v", err)
	}
	const file = "openblox/suite.js"
	for _, name := range []string{file, "openblox/harness.js", "openblox/package-lock.json"} {
		if _, err := os.Stat(name); err != nil { // go test then knows of them, and its cache too
			t.Fatal(err)
		}
	}
	c := start(t)
	c.Eval(`game:GetService("MessagingService"):SubscribeAsync("news", function(message) _G.heard = message.Data end)`)
	suite := exec.CommandContext(t.Context(), node, file)
	suite.Env = append(os.Environ(), "SANDSTORE_URL="+c.URL, "SANDSTORE_KEY="+opencloudtest.Key)
	output, err := suite.CombinedOutput()
	if t.Logf("%s", output); err != nil {
		t.Fatal(err)
	}
	c.eval(`task.wait(2) return _G.heard`, `["{\"headline\":\"hello\"}"]`)
}
