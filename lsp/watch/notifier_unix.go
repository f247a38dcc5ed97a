//go:build unix

package watch

import "github.com/fsnotify/fsnotify"

// reportsOnTrees says whether the watch of a folder covers all below it.
const reportsOnTrees = false

type notifier = fsnotify.Watcher

func newNotifier() (*notifier, error) { return fsnotify.NewWatcher() }
