//go:build !purego

package kernel

// supported returns the instruction sets that this processor has, fastest first.
// Go runs on no arm64 processor that lacks NEON.
func supported() []*instructionSet { return []*instructionSet{&withNEON, &withGo} }
