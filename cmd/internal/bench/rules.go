//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strconv"
)

// rules races bgolly on the rules that keep a byte for each cell.
func (b *bench) rules() error {
	for _, r := range []struct {
		name, seed, format, algorithm string
		generations                   int
		target                        float64
	}{
		{"Wireworld's prime computer, 100,000 generations", filepath.Join(b.golly, "WireWorld", "primes.mc"), "mc", "RuleLoader", 100_000, 1},
		{"Langton's loops, 5,000", filepath.Join(b.golly, "Loops", "Langtons-Loops.rle"), "rle", "RuleLoader", 5000, 1},
		{"512×512 wrapped soup under Bosco's rule, 1,000", "--seed 1 --board 512x512 --rule Bosco", "rle", "Larger than Life", 1000, 2},
		{"A bug under a diamond of range 100, 500", filepath.Join(b.golly, "Larger-than-Life", "R100-NN-bug.rle"), "rle", "Larger than Life", 500, 2},
	} {
		in, out, golly := "in."+r.format, "ours."+r.format, "golly."+r.format
		folder := filepath.Join(b.golly, "..", "Rules")
		if _, err := b.once(b.ours(fmt.Sprintf("convert %s --rule-dir %s -o %s", r.seed, folder, in))...); err != nil {
			return err
		}
		ours, peers, err := inTurn(
			b.timer(b.ours(fmt.Sprintf("convert %s --rule-dir %s --start %d -o %s", in, folder, r.generations, out))),
			b.timer([]string{"bgolly", "-q", "-q", "-a", r.algorithm, "-s", folder + "/", "-M", "4096", "-m", strconv.Itoa(r.generations), "-o", golly, in}))
		if err != nil {
			return err
		}
		if err := b.samePopulation(out, golly); err != nil {
			return err
		}
		speedRow(r.name, "bgolly "+r.algorithm, ours, peers, r.target)
	}
	return nil
}
