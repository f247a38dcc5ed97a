//go:build unix

package source

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a file the group and the owner of another, as far as it may.
// It takes two calls, because only root may set the owner.
func copyOwner(file *os.File, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
}
