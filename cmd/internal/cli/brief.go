package cli

import (
	"fmt"
	"strings"
)

// The page of lifegif -h is these two lists. A test holds it to one screen, and parses each line.
var (
	briefExamples = []example{
		{"lifegif gosper-gun", "a built-in pattern, looped"},
		{"lifegif seed.csv -n 500 -o out.gif", "your own grid, RLE or picture"},
		{"lifegif acorn --for reels --sound life", "a video for a phone, with music"},
		{"lifegif --text Hello --assemble", "words built by gliders"},
		{"lifegif --random --symmetry D8", "a kaleidoscope"},
	}
	briefFlags = []example{
		{"-o out.gif", "Where to write: .gif, .mp4, .webp, .svg, .png or frames/"},
		{"--for reels", "Suit a site: reels, tiktok, youtube, x, discord and more"},
		{"-n 500", "How many generations; all runs until the seed settles"},
		{"--duration 15s", "The exact length"},
		{"--fps 30", "Generations drawn a second"},
		{"--size 1280x720", "The size of the picture"},
		{"--palette ocean", "The colours; lifegif palettes lists them"},
		{"--look stack", "Time as a tower of cubes; liquid melts cells into drops"},
		{"--caption Hello", "A title over the picture"},
		{"--sound life", "Music made from the run, or an audio file"},
		{"--explain", "Teach the rule: who is born, who survives and who dies"},
		{"--rule HighLife", "Another rule, by name or as B36/S23"},
		{"--max-size 5MB", "A budget for the file"},
	}
)

func briefHelp() string {
	var page strings.Builder
	page.WriteString("Usage: lifegif [SEED] [flags]    turns Conway's Game of Life into animations\n\n")
	writeExampleLines(&page, briefExamples)
	page.WriteString("\n")
	for _, f := range briefFlags {
		fmt.Fprintf(&page, "  %-17s  %s\n", f.command, f.purpose)
	}
	fmt.Fprintf(&page, "\nCommands: %s\n", strings.Join(commandNames()[1:], " ")) // the first is the default
	page.WriteString("lifegif --help has every flag, and lifegif patterns the built-in seeds.\n")
	return page.String()
}
