package editor

import (
	"sync"
	"sync/atomic"
)

// A Serial runs functions in the background, one at a time and in order. It
// has a goroutine only while it has work.
type Serial struct {
	editor *Editor

	mu    sync.Mutex
	queue []func()
	busy  bool
}

// NewSerial returns an empty queue.
func (e *Editor) NewSerial() *Serial { return &Serial{editor: e} }

// Add queues a function. It never blocks.
func (s *Serial) Add(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = append(s.queue, f)
	if !s.busy {
		s.busy = s.editor.Go(s.drain)
	}
}

func (s *Serial) drain() {
	for {
		s.mu.Lock()
		queue := s.queue
		s.queue, s.busy = nil, len(queue) > 0
		s.mu.Unlock()
		if len(queue) == 0 {
			return
		}
		for _, f := range queue {
			_ = s.editor.Guard(f)
		}
	}
}

// A Job brings something up to date in the background. However many triggers
// come while it runs, it runs once more.
type Job struct {
	serial *Serial
	run    func()
	queued atomic.Bool
}

// NewJob returns a job that is idle.
func (e *Editor) NewJob(run func()) *Job { return &Job{serial: e.NewSerial(), run: run} }

// Trigger makes sure that the job starts once after this call.
func (j *Job) Trigger() {
	wasQueued := j.queued.Swap(true)
	if !wasQueued {
		j.serial.Add(func() {
			j.queued.Store(false)
			j.run()
		})
	}
}

// Queued reports whether the job is to start again.
func (j *Job) Queued() bool { return j.queued.Load() }
