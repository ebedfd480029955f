//go:build unix

package main

import (
	"fmt"
	"strings"
	"time"
)

// The rows of the section in hand.
var comparisons, limits []string

// withTargets keeps the last column of each table.
var withTargets bool

func row(cells ...string) string {
	if !withTargets {
		cells = cells[:len(cells)-1]
	}
	return "| " + strings.Join(cells, " | ") + " |"
}

// printSection prints the rows so far, and forgets them.
func printSection(title string) {
	fmt.Printf("\n### %s\n", title)
	printTable(comparisons, "Work", "Against", "lifegif", "Peer", "Ratio", "Target")
	printTable(limits, "Measure", "lifegif", "Target")
	comparisons, limits = nil, nil
}

func printTable(rows []string, heads ...string) {
	if len(rows) > 0 {
		head := row(heads...)
		fmt.Printf("\n%s\n|%s\n%s\n", head, strings.Repeat("---|", strings.Count(head, "|")-1), strings.Join(rows, "\n"))
	}
}

// speedRow compares times. A target of 0 is none.
func speedRow(work, against string, ours, peers time.Duration, atLeast float64) {
	ratio := peers.Seconds() / ours.Seconds()
	comparisons = append(comparisons, row(work, against, seconds(ours), seconds(peers), fmt.Sprintf("%.3g× as fast", ratio), verdict(atLeast, ratio >= atLeast, "×")))
}

// timeRow compares times, where the peer does only part of the work.
func timeRow(work, against string, ours, peers time.Duration, atMost float64) {
	ratio := ours.Seconds() / peers.Seconds()
	comparisons = append(comparisons, row(work, against, seconds(ours), seconds(peers), fmt.Sprintf("%.3g× the time", ratio), verdict(atMost, ratio <= atMost, "×")))
}

// sizeRow compares bytes. A target of 0 is none.
func sizeRow(work, against string, ours, peers int64, atMost float64) {
	ratio := float64(ours) / float64(peers)
	comparisons = append(comparisons, row(work, against, megabytes(ours), megabytes(peers), fmt.Sprintf("%.3f of the bytes", ratio), verdict(atMost, ratio <= atMost, "")))
}

// limitRow holds a figure to a limit, with no peer.
func limitRow(work string, value, atMost float64, unit string) {
	limits = append(limits, row(work, fmt.Sprintf("%.3g%s", value, unit), verdict(atMost, value <= atMost, unit)))
}

func verdict(target float64, met bool, unit string) string {
	switch {
	case target == 0:
		return ""
	case met:
		return fmt.Sprintf("%g%s, met", target, unit)
	}
	return fmt.Sprintf("%g%s, **missed**", target, unit)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3g s", d.Seconds()) }
func megabytes(n int64) string       { return fmt.Sprintf("%.3g MB", float64(n)/1e6) }
