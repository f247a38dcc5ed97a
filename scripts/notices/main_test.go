package main

import (
	"strings"
	"testing"
)

func TestNoticesAreComplete(t *testing.T) {
	text, err := notices("windows", "amd64")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"Go's runtime and standard library", "Lucent", "Stephen L. Moshier",
		"simplelru/LICENSE_list", // in a package's own folder
		"mousetrap/LICENSE",      // only in the Windows build
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing", want)
		}
	}
}
