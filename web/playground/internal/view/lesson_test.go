package view

import "testing"

func TestMarkdownHoldsNoMarkupOfItsAuthor(t *testing.T) {
	for text, want := range map[string]string{
		"Use **`User_<id>`**":        "<p>Use <strong><code>User_&lt;id&gt;</code></strong></p>\n",
		"<script>alert(1)</script>":  "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>\n",
		"a <img src=x> b":            "<p>a &lt;img src=x&gt; b</p>\n",
		"[here](javascript:alert())": "<p><a href=\"\">here</a></p>\n",
	} {
		if got := fromMarkdown(text); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}
