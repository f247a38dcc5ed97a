//go:build unix

package source

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner sets the group and the owner apart, as only root may set the owner.
func copyOwner(file *os.File, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
}
