package main

import "testing"

func TestEveryCommandIsInAGroupOfTheHelp(t *testing.T) {
	for _, command := range newRootCommand().Commands() {
		if command.GroupID == "" {
			t.Errorf("%s is in no group", command.Name())
		}
	}
}
