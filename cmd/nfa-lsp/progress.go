package main

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"nfa-lsp/source"
)

const redrawInterval = 100 * time.Millisecond

// A progress is one line on a terminal that says what is going on. A job that
// is done at once never shows it, and nor does one whose messages go to a file.
type progress struct {
	text atomic.Pointer[string]
	// clear removes the line for good.
	clear func()
}

func startProgress(cmd *cobra.Command, text string) *progress {
	p := &progress{clear: func() {}}
	p.set(text)
	screen, ok := terminal(cmd.ErrOrStderr())
	if !ok {
		return p
	}
	const erase = "\r\x1b[K"
	done := make(chan struct{})
	p.clear = func() {
		done <- struct{}{}
		fmt.Fprint(screen, erase)
	}
	go func() {
		start, tick := time.Now(), time.Tick(redrawInterval)
		for {
			select {
			case <-done:
				return
			case <-tick:
				// A line that wrapped could not be erased.
				line := []rune(fmt.Sprintf("%5.1fs  %s", time.Since(start).Seconds(), source.Escape(*p.text.Load())))
				if width, _, err := term.GetSize(int(screen.Fd())); err == nil && width > 0 {
					line = line[:min(len(line), width-1)]
				}
				fmt.Fprint(screen, erase, string(line))
			}
		}
	}()
	return p
}

func (p *progress) set(text string) { p.text.Store(&text) }
