package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/request"
)

// helpWidth suits the narrowest usual terminal.
const helpWidth = 80

// example is a command line, and what it is for.
type example struct{ command, purpose string }

// exemplary is a command that has examples to lead its help with.
type exemplary interface{ examples() []example }

func examplesOf(command *kong.Node) []example {
	if c, ok := command.Target.Addr().Interface().(exemplary); ok {
		return c.examples()
	}
	return nil
}

// printHelp takes the place of Kong's own, which would hide the flags of the default command.
func printHelp(_ kong.HelpOptions, ctx *kong.Context) error {
	var page strings.Builder
	command := ctx.Selected()
	if command == nil || command == ctx.Model.DefaultCmd {
		if !slices.Contains(ctx.Args, "--help") {
			_, _ = io.WriteString(ctx.Stdout, briefHelp()) // a pager may close early
			return nil
		}
		command = ctx.Model.DefaultCmd
		overview(&page)
	} else {
		fmt.Fprintf(&page, "%s\n", command.Help)
		writeExamples(&page, examplesOf(command))
		fmt.Fprintf(&page, "\nUsage: %s\n", usage(command))
		writeArguments(&page, command)
	}
	for _, group := range flagGroups(command) {
		fmt.Fprintf(&page, "\n%s:\n", group.title)
		for _, flag := range group.flags {
			writeEntry(&page, flagSyntax(flag), flagHelp(flag))
		}
	}
	_, _ = io.WriteString(ctx.Stdout, page.String()) // a pager may close early
	return nil
}

// writeOverview prints the short help of a bare lifegif.
func writeOverview(w io.Writer) error {
	var page strings.Builder
	overview(&page)
	page.WriteString("\n-h lists the usual flags, --help all, and COMMAND --help those of a command.\n")
	_, err := io.WriteString(w, page.String())
	return err
}

func overview(page *strings.Builder) {
	app := newParser().Model
	page.WriteString("lifegif turns Conway's Game of Life into animations.\n")
	writeExamples(page, examplesOf(app.DefaultCmd))
	page.WriteString("\nUsage: lifegif [SEED] [flags]\n       lifegif COMMAND [flags]\n       lifegif --version\n")
	writeArguments(page, app.DefaultCmd)
	page.WriteString("\nCommands:\n")
	for _, command := range app.Children {
		writeEntry(page, command.Name, command.Help)
	}
}

func writeExamples(page *strings.Builder, examples []example) {
	if len(examples) > 0 {
		page.WriteString("\nExamples:\n")
	}
	writeExampleLines(page, examples)
}

func writeExampleLines(page *strings.Builder, examples []example) {
	width := 0
	for _, e := range examples {
		width = max(width, len(e.command))
	}
	for _, e := range examples {
		fmt.Fprintf(page, "  %-*s  # %s\n", width, e.command, e.purpose)
	}
}

func writeArguments(page *strings.Builder, command *kong.Node) {
	for _, argument := range command.Positional {
		page.WriteString("\n")
		writeEntry(page, strings.ToUpper(argument.Name), argument.Help)
	}
}

func usage(command *kong.Node) string {
	line := "lifegif " + command.Name
	for _, argument := range command.Positional {
		name := strings.ToUpper(argument.Name)
		if argument.IsCumulative() {
			name += "..."
		}
		if !argument.Required {
			name = "[" + name + "]"
		}
		line += " " + name
	}
	if len(command.Flags) > 0 {
		line += " [flags]"
	}
	return line
}

type flagGroup struct {
	title string
	flags []*kong.Flag
}

// flagGroups returns a command's flags, grouped in the order first met.
func flagGroups(command *kong.Node) (groups []flagGroup) {
	for _, flag := range command.Flags {
		title := "Flags"
		if flag.Group != nil {
			title = flag.Group.Title
		}
		i := slices.IndexFunc(groups, func(g flagGroup) bool { return g.title == title })
		if i < 0 {
			i, groups = len(groups), append(groups, flagGroup{title: title})
		}
		groups[i].flags = append(groups[i].flags, flag)
	}
	return groups
}

func flagSyntax(flag *kong.Flag) string {
	syntax := "--" + flag.Name
	if flag.Short != 0 {
		syntax = fmt.Sprintf("-%c, %s", flag.Short, syntax)
	}
	if !flag.IsBool() {
		syntax += " " + flag.PlaceHolder
	}
	return syntax
}

// flagHelp returns a flag's help, with its choices and its default.
func flagHelp(flag *kong.Flag) string {
	f := request.Describe(flag.Value)
	if f.Choices != nil {
		f.Help += " One of: " + strings.Join(f.Choices, ", ") + "."
	}
	if f.Default != "" {
		f.Help += " Default: " + f.Default + "."
	}
	return f.Help
}

// writeEntry writes a term, and beside it text wrapped to the page.
func writeEntry(page *strings.Builder, term, text string) {
	const indent = 23
	line := fmt.Sprintf("  %-*s", indent-2, term)
	for _, word := range strings.Fields(text) {
		if len(line)+1+len(word) > helpWidth && len(line) > indent {
			page.WriteString(line + "\n")
			line = strings.Repeat(" ", indent)
		}
		line += " " + word
	}
	page.WriteString(line + "\n")
}
