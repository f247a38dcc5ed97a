// Command notices prints the licences of all that a build of nfa-lsp holds
// besides our own code. Its arguments are the build's GOOS and GOARCH.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// noticeName matches files and folders that hold notices.
var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|third.party)`)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: notices GOOS GOARCH")
	}
	text, err := notices(os.Args[1], os.Args[2])
	if err == nil {
		_, err = os.Stdout.WriteString(text)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func notices(system, processor string) (string, error) {
	list := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}}\t{{.Dir}}{{with .Module}}\t{{.Path}}\t{{.Dir}}{{end}}", "nfa-lsp/cmd/nfa-lsp")
	list.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0")
	list.Stderr = os.Stderr
	listing, err := list.Output()
	if err != nil {
		return "", err
	}
	files := map[string]string{} // by title
	for line := range strings.Lines(string(listing)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		switch {
		case fields[0] == "runtime":
			files["Go's runtime, the parts from Inferno"] = filepath.Join(fields[1], "memmove_amd64.s")
		case len(fields) == 4 && fields[2] != "nfa-lsp":
			if err := collect(files, fields[1], fields[2], fields[3]); err != nil {
				return "", err
			}
		}
	}
	// Distributions move Go's licence out of GOROOT, and this is the same text.
	files["Go's runtime and standard library"] = files["golang.org/x/sys/LICENSE"]

	var text strings.Builder
	for _, title := range slices.Sorted(maps.Keys(files)) {
		data, err := os.ReadFile(files[title])
		if err != nil {
			return "", fmt.Errorf("%s: %w", title, err)
		}
		notice := string(data)
		if filepath.Ext(files[title]) == ".s" {
			notice, _, _ = strings.Cut(notice, "\n\n") // It is the comment at the top.
		}
		fmt.Fprintf(&text, "%s\n%s\n\n%s\n\n\n", title, strings.Repeat("=", 72), strings.TrimSpace(notice))
	}
	return text.String(), nil
}

// collect adds the notices in a package's folder and in those above it, up to its module's.
func collect(files map[string]string, folder, module, moduleFolder string) error {
	found := false
	for ; strings.HasPrefix(folder, moduleFolder); folder = filepath.Dir(folder) {
		err := filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
			if err != nil || path == folder {
				return err
			}
			isNotice := noticeName.MatchString(path[len(folder)+1:])
			switch {
			case entry.IsDir() && !isNotice:
				return filepath.SkipDir
			case !entry.IsDir() && isNotice && filepath.Ext(path) != ".go":
				files[module+filepath.ToSlash(path[len(moduleFolder):])] = path
				found = true
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if !found {
		return fmt.Errorf("%s has no licence file", module)
	}
	return nil
}
