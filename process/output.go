package process

import (
	"errors"
	"io"
	"os"
	"sync/atomic"
	"time"
)

// idleLimit is how long an empty pipe is read after the program has ended. Only
// a process that has left the program's group can keep the pipe open that long.
const idleLimit = 2 * time.Second

// relay returns a writer for a program's output, which it passes on to a
// destination. Call finish once the program has ended: it waits until all of the
// output has arrived, however slow the destination is. Package exec would drop
// what is still in the pipe after WaitDelay.
func relay(destination io.Writer) (output io.Writer, finish func() error, err error) {
	if _, isFile := destination.(*os.File); isFile || destination == nil {
		return destination, func() error { return nil }, nil // The program needs no pipe for these.
	}
	readEnd, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	reader := &pipeReader{pipe: readEnd}
	copied := make(chan error, 1)
	go func() {
		_, err := io.Copy(destination, reader)
		readEnd.Close()
		copied <- err
	}()
	return writeEnd, func() error {
		writeEnd.Close()
		reader.ended.Store(true)
		reader.limitWait() // for a Read that is under way
		return <-copied
	}, nil
}

// A pipeReader waits without a limit only while the program runs.
type pipeReader struct {
	pipe  *os.File
	ended atomic.Bool
}

func (r *pipeReader) Read(p []byte) (int, error) {
	if r.ended.Load() {
		r.limitWait()
	}
	n, err := r.pipe.Read(p)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return n, io.EOF
	}
	return n, err
}

func (r *pipeReader) limitWait() {
	// This fails if the pipe is closed already, and on Windows, where no process can leave its job.
	_ = r.pipe.SetReadDeadline(time.Now().Add(idleLimit))
}
