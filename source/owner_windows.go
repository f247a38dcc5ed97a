package source

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do, as a new file takes its rights from its folder.
func copyOwner(*os.File, fs.FileInfo) {}
