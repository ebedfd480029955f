package output

import (
	"io/fs"
	"os"
)

// Inputs are the files that a command reads. "-" is standard input.
type Inputs []string

// Has reports whether writing to path would change one of them, through any link.
func (in Inputs) Has(path string) bool {
	target, err := stat(path, os.Stdout)
	if err != nil || !target.Mode().IsRegular() {
		return false
	}
	for _, input := range in {
		info, err := stat(input, os.Stdin)
		if err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}

func stat(path string, dash *os.File) (fs.FileInfo, error) {
	if path == "-" {
		return dash.Stat()
	}
	return os.Stat(path)
}
