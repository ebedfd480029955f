package naive

import "testing"

// Rounds returns how many of n random trials to run: an eighth of them under -short.
func Rounds(n int) int {
	if testing.Short() {
		return (n + 7) / 8
	}
	return n
}

// Slow skips a test under -short.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is slow")
	}
}
