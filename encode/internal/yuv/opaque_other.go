//go:build !amd64 || purego

package yuv

func convertBlocks(*rowPair, *weights) int { return 0 }
