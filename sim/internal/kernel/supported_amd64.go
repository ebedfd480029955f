//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// supported returns the instruction sets that this processor has, fastest first.
// GODEBUG=cpu.avx512f=off and cpu.avx2=off take them away.
func supported() []*instructionSet {
	switch x := cpu.X86; {
	case !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2:
		return []*instructionSet{&withGo}
	case !x.HasAVX512F || !x.HasAVX512DQ || !x.HasAVX512VBMI2:
		return []*instructionSet{&withAVX2, &withGo}
	}
	return []*instructionSet{&withAVX512, &withAVX2, &withGo}
}
