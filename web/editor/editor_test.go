package editor

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestChecksAreBoundedInSizeAndRate(t *testing.T) {
	handler := Handler(1024)
	check := func(source string) *httptest.ResponseRecorder {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/editor/check", strings.NewReader(source)))
		return w
	}
	if w := check(strings.Repeat(" ", 1024)); w.Body.String() != "null\n" {
		t.Errorf("a source at the limit got %s", w.Body)
	}
	if w := check("\nlocal = 1"); !strings.Contains(w.Body.String(), `"line":2,"column":7`) {
		t.Errorf("a syntax error got %s", w.Body)
	}
	if w := check(strings.Repeat(" ", 1025)); w.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("a source beyond the limit got %d", w.Code)
	}
	for range 1000 {
		if check("").Code == http.StatusTooManyRequests {
			return
		}
	}
	t.Error("no check was refused")
}
