//go:build !purego

package yuv

import "golang.org/x/sys/cpu"

// convertBlocks converts as many blocks of 16 columns as it can, and returns
// the first column that is left.
func convertBlocks(p *rowPair, k *weights) int {
	columns := len(p.top) / 4 &^ 15
	if !cpu.X86.HasAVX2 || columns == 0 {
		return 0
	}
	convertAVX2(p, k, columns)
	return columns
}

//go:noescape
func convertAVX2(p *rowPair, k *weights, columns int)
