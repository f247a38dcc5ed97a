package watch

import (
	"errors"
	"path/filepath"
	"sync"
	"unsafe"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/sys/windows"
)

// reportsOnTrees says whether the watch of a folder covers all below it.
const reportsOnTrees = true

const (
	// bufferSize is the most that works on a network drive.
	bufferSize = 64 << 10
	interests  = windows.FILE_NOTIFY_CHANGE_FILE_NAME | windows.FILE_NOTIFY_CHANGE_DIR_NAME |
		windows.FILE_NOTIFY_CHANGE_LAST_WRITE | windows.FILE_NOTIFY_CHANGE_SIZE
)

var operations = map[uint32]fsnotify.Op{
	windows.FILE_ACTION_ADDED:            fsnotify.Create,
	windows.FILE_ACTION_REMOVED:          fsnotify.Remove,
	windows.FILE_ACTION_MODIFIED:         fsnotify.Write,
	windows.FILE_ACTION_RENAMED_OLD_NAME: fsnotify.Rename,
	windows.FILE_ACTION_RENAMED_NEW_NAME: fsnotify.Create,
}

// A notifier watches each tree through one handle on its root. fsnotify needs
// one for each folder, and Windows renames no folder above an open handle.
type notifier struct {
	Events chan fsnotify.Event
	Errors chan error

	mu    sync.Mutex
	trees map[string]*tree // nil once closed
}

type tree struct {
	root       string
	folder     windows.Handle
	overlapped windows.Overlapped
	buffer     []byte
	stop       chan struct{}
}

func newNotifier() (*notifier, error) {
	return &notifier{Events: make(chan fsnotify.Event), Errors: make(chan error), trees: map[string]*tree{}}, nil
}

// Add reports all changes in a tree from now on.
func (n *notifier) Add(root string) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.trees == nil {
		return fsnotify.ErrClosed
	}
	if n.trees[root] != nil {
		return nil
	}
	t, err := openTree(root)
	if err != nil {
		return err
	}
	n.trees[root] = t
	go n.forward(t)
	return nil
}

// Remove undoes Add.
func (n *notifier) Remove(root string) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if t := n.trees[root]; t != nil {
		close(t.stop)
		delete(n.trees, root)
	}
	return nil
}

// Close removes all trees for good.
func (n *notifier) Close() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, t := range n.trees {
		close(t.stop)
	}
	n.trees = nil
	return nil
}

func (n *notifier) forward(t *tree) {
	defer t.close()
	for {
		events, err := t.next()
		if errors.Is(err, fsnotify.ErrClosed) {
			return
		}
		if err != nil {
			// The root itself is gone.
			events = []fsnotify.Event{{Name: t.root, Op: fsnotify.Remove}}
		}
		if len(events) == 0 {
			select {
			case n.Errors <- fsnotify.ErrEventOverflow:
			case <-t.stop:
			}
		}
		for _, event := range events {
			select {
			case n.Events <- event:
			case <-t.stop:
				return
			}
		}
		if err != nil {
			return
		}
	}
}

func openTree(root string) (*tree, error) {
	name, err := windows.UTF16PtrFromString(root)
	if err != nil {
		return nil, err
	}
	t := &tree{root: root, buffer: make([]byte, bufferSize), stop: make(chan struct{})}
	t.folder, err = windows.CreateFile(name, windows.FILE_LIST_DIRECTORY, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE|windows.FILE_SHARE_DELETE,
		nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS|windows.FILE_FLAG_OVERLAPPED, 0)
	if err != nil {
		return nil, err
	}
	t.overlapped.HEvent, err = windows.CreateEvent(nil, 1, 0, nil)
	if err == nil {
		err = t.request()
	}
	if err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *tree) request() error {
	return windows.ReadDirectoryChanges(t.folder, &t.buffer[0], bufferSize, true, interests, nil, &t.overlapped, 0)
}

// next waits for changes. No events and no error mean that some were lost.
func (t *tree) next() (events []fsnotify.Event, err error) {
	var size uint32
	done := make(chan error)
	go func() { done <- windows.GetOverlappedResult(t.folder, &t.overlapped, &size, true) }()
	select {
	case err = <-done:
	case <-t.stop:
		return nil, errors.Join(fsnotify.ErrClosed, windows.CancelIoEx(t.folder, &t.overlapped), <-done)
	}
	if err != nil && !errors.Is(err, windows.ERROR_NOTIFY_ENUM_DIR) {
		return nil, err
	}
	for offset := uint32(0); offset < size; {
		change := (*windows.FileNotifyInformation)(unsafe.Pointer(&t.buffer[offset]))
		name := windows.UTF16ToString(unsafe.Slice(&change.FileName, change.FileNameLength/2))
		events = append(events, fsnotify.Event{Name: filepath.Join(t.root, name), Op: operations[change.Action]})
		if change.NextEntryOffset == 0 {
			break
		}
		offset += change.NextEntryOffset
	}
	return events, t.request()
}

// close waits for a request that is under way, as the system would write to its buffer.
func (t *tree) close() {
	if windows.CancelIoEx(t.folder, &t.overlapped) == nil {
		_ = windows.GetOverlappedResult(t.folder, &t.overlapped, new(uint32), true)
	}
	_ = windows.CloseHandle(t.overlapped.HEvent)
	_ = windows.CloseHandle(t.folder)
}
