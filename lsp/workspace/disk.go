package workspace

import (
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"nfa-lsp/source"
)

// The most closed files, and bytes of their texts, that are kept with their parses.
const (
	closedFiles = 10_000
	closedBytes = 48 << 20
)

// timeStep is the coarsest resolution of modification times in common file systems. A file that was
// read within that time of its last change may change again and keep the same time.
const timeStep = 2 * time.Second

// A diskCache keeps the closed files that were read last.
type diskCache struct {
	mu    sync.Mutex
	files *simplelru.LRU[string, closedFile]
	bytes int
}

type closedFile struct {
	text *text
	info fs.FileInfo // nil if the file has to be read again
}

func newDiskCache() *diskCache {
	c := &diskCache{}
	// It fails only for a size below 1.
	c.files, _ = simplelru.NewLRU(closedFiles, func(_ string, file closedFile) { c.bytes -= len(file.text.Text) })
	return c
}

func isUnchanged(before, now fs.FileInfo) bool {
	return before != nil && os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// read returns the same pointer as long as a file has the same text.
func (c *diskCache) read(path string) (*source.File, error) {
	known := c.get(path)
	info, err := os.Stat(path)
	if err == nil && isUnchanged(known.info, info) {
		return known.text.File, nil
	}
	if err != nil || time.Since(info.ModTime()) < timeStep {
		info = nil
	}
	file, err := source.Read(path)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	read := closedFile{&text{File: file}, info}
	if known, ok := c.files.Peek(path); ok && known.text.Text == file.Text {
		read.text = known.text
	}
	c.files.Remove(path)
	c.files.Add(path, read)
	c.bytes += len(file.Text)
	for c.bytes > closedBytes && c.files.Len() > 1 {
		c.files.RemoveOldest()
	}
	return read.text.File, nil
}

func (c *diskCache) get(path string) closedFile {
	c.mu.Lock()
	defer c.mu.Unlock()
	file, _ := c.files.Get(path)
	return file
}

// invalidate makes the next read go to the disk, even if the file's size and time are the same.
func (c *diskCache) invalidate(path string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if file, ok := c.files.Peek(path); ok {
		c.files.Add(path, closedFile{text: file.text})
	}
}

// dropLarge frees the large files, with trees that may be ten times their size.
func (c *diskCache) dropLarge() {
	const large = 1 << 20
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, path := range c.files.Keys() {
		if file, _ := c.files.Peek(path); len(file.text.Text) > large {
			c.files.Remove(path)
		}
	}
}
