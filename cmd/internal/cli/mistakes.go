package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
)

// otherNames are what people call a flag when they guess at it.
var otherNames = map[string]string{
	"--speed": "--fps", "--delay": "--fps", "--frames": "-n", "--steps": "-n", "--gens": "-n",
	"--loop": "--on-cycle loop", "--color": "--palette", "--colour": "--palette", "--theme": "--palette",
	"--width": "--size", "--height": "--size", "--scale": "--cell", "--zoom": "--cell", "--wrap": "--edges wrap",
}

// mendDashes deals with the habits of Go's flag package, which Kong would take
// for a short flag and its value: -output=x.gif would write "utput=x.gif". It
// refuses a long flag with one dash, and spells out -o=x.gif.
func mendDashes(app *kong.Application, args []string) ([]string, error) {
	known := flagsByName(app)
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		name, value, hasValue := strings.Cut(args[i], "=")
		switch flag := known[name]; {
		case flag != nil && hasValue:
			args[i] = "--" + flag.Name + "=" + value
		case flag != nil && !flag.IsBool():
			i++ // its value may look like anything
		case len(name) > 2 && name[0] == '-' && name[1] != '-' && flagsByName(newParser().Model)["-"+name] != nil:
			return nil, flags.Usagef("unknown flag %s; did you mean -%[1]s?", name)
		}
	}
	return args, nil
}

func flagsByName(app *kong.Application) map[string]*kong.Flag {
	known := map[string]*kong.Flag{}
	for _, command := range append([]*kong.Node{app.Node}, app.Children...) {
		for _, flag := range command.Flags {
			known["--"+flag.Name] = flag
			if flag.Short != 0 {
				known["-"+string(flag.Short)] = flag
			}
		}
	}
	return known
}

// repeatedFlags returns a line for each flag of which a later value hid an earlier.
func repeatedFlags(parsed *kong.Context) (notes []string) {
	seen := map[*kong.Flag]int{}
	for _, step := range parsed.Path {
		f := step.Flag
		if seen[f]++; f == nil || f.IsBool() || f.IsCumulative() || seen[f] != 2 {
			continue
		}
		note := fmt.Sprintf("--%s is given more than once, and only the last counts", f.Name)
		if f.Group != nil && f.Group.Title != "Output" {
			note += "; to show several side by side, use the panels of lifegif film"
		}
		notes = append(notes, note)
	}
	return notes
}

// badCommandLine adds a way out to those of Kong's errors that name none.
func badCommandLine(err error) error {
	text := err.Error()
	unknown, _, _ := strings.Cut(strings.TrimPrefix(text, "unknown flag "), ",")
	stray, _, _ := strings.Cut(strings.TrimPrefix(text, "unexpected argument "), ",")
	flag, _, _ := strings.Cut(text, ":")
	switch {
	case otherNames[unknown] != "":
		return flags.Usagef("unknown flag %s; did you mean %s?", unknown, otherNames[unknown])
	case strings.Contains(text, `but got "EOL"`):
		return flags.Usagef("%s: it needs a value; one that starts with # needs quotes, as in '#000,#fff'", flag)
	case strings.Contains(text, "applies to the default command"), slices.Contains(commandNames(), stray):
		return flags.Usagef("%w; put the command first, and its flags after it", err)
	case strings.Contains(text, "did you mean"):
		return flags.Usagef("%w", err)
	case strings.HasPrefix(text, "unexpected argument"):
		return flags.Usagef("%w; name the output with -o, quote words that have spaces, and use lifegif gallery for many seeds", err)
	case strings.HasPrefix(text, "unknown flag"), strings.HasPrefix(text, "expected "):
		return flags.Usagef("%w; add --help to see what the command takes", err)
	}
	return flags.Usagef("%w", err)
}

// misspelt returns err, unless the first word looks like a slip for a command.
func misspelt(word string, err error) error {
	if word == "version" && !exists(word) {
		return flags.Usagef(`no command "version"; did you mean --version?`)
	}
	names := commandNames()
	nearest := console.Nearest(word, append(flags.PatternNames(), names...))
	if slices.Contains(names, nearest) && nearest != word && !strings.HasPrefix(word, "-") && !exists(word) {
		return flags.Usagef("no command, file or pattern %q; did you mean %q?", word, nearest)
	}
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
