package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"nfa-lsp/nfa"
	"nfa-lsp/process"
)

// The limits on a picture. The time that Graphviz takes grows much faster than the graph.
const (
	maxPictureParts = 1000 // states and edges together
	pictureTime     = 15 * time.Second
	pictureMemory   = 1 << 30
)

const pictureAdvice = "Write it as dot, and lay that out with a faster engine such as sfdp"

// checkDrawable returns an error if the automaton is too large for a picture.
func checkDrawable(a *nfa.Automaton) error {
	if count := len(edges(a)); a.States+count > maxPictureParts {
		return fmt.Errorf("the automaton is too large to draw. It has %d states and %d edges, and the limit is %d together. %s",
			a.States, count, maxPictureParts, pictureAdvice)
	}
	return nil
}

func graphviz(format string) writer {
	return func(ctx context.Context, a *nfa.Automaton) ([]byte, error) { return draw(ctx, format, a, nil) }
}

func draw(ctx context.Context, format string, a *nfa.Automaton, usage Usage) ([]byte, error) {
	if err := checkDrawable(a); err != nil {
		return nil, err
	}
	tooSlow := fmt.Errorf("dot did not draw the automaton within %v. %s", pictureTime, pictureAdvice)
	ctx, cancel := context.WithTimeoutCause(ctx, pictureTime, tooSlow)
	defer cancel()
	var picture bytes.Buffer
	exit, err := process.Run(ctx, process.Command{
		Program: "dot", Args: []string{"-T" + format}, Stdin: strings.NewReader(drawingWithUsage(a, usage)), Stdout: &picture, Memory: pictureMemory,
	})
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("the %s format needs Graphviz. Install the package graphviz, so that `dot` is on the PATH", format)
	case err != nil:
		return nil, err
	case exit.Code != 0:
		return nil, fmt.Errorf("dot failed (%s): %s", exit.Status, strings.TrimSpace(exit.Stderr))
	}
	return picture.Bytes(), nil
}
