// Package lazy compiles a regular expression when it is first used. The readers have
// dozens, of which a run needs few, and compiling them all would slow every start.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp is regexp.MustCompile, put off.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
