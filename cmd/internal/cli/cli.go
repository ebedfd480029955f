// Package cli is the lifegif command line: a file for each command, and what
// they share in parsing, help and exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/lifegif/lifegif/cmd/internal/console"
	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/memory"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/request"
	"github.com/lifegif/lifegif/encode/clip"
	"github.com/lifegif/lifegif/sim"
)

// The exit statuses.
const (
	exitOK          = 0
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// commands is the whole command line. Each has a method
// Run(context.Context, *console.Console) error.
type commands struct {
	Version versionFlag `help:"Print the version."`

	Render     renderCommand     `cmd:"" default:"withargs" help:"Make an animation of a seed (the default)."`
	Film       filmCommand       `cmd:"" help:"Make a film of scenes, labels and panels from a text file."`
	Info       infoCommand       `cmd:"" help:"Say what a seed is, and what becomes of it."`
	Convert    convertCommand    `cmd:"" help:"Write a generation as RLE, plaintext, CSV or macrocell."`
	Gallery    galleryCommand    `cmd:"" help:"Render many seeds, with a web page."`
	Play       playCommand       `cmd:"" help:"Watch a seed in the terminal."`
	Studio     studioCommand     `cmd:"" help:"Make a clip in the browser, with a live preview."`
	Palettes   palettesCommand   `cmd:"" help:"List the built-in palettes."`
	Patterns   patternsCommand   `cmd:"" help:"List the built-in patterns."`
	Completion completionCommand `cmd:"" help:"Print a script that completes commands in a shell."`
}

func newParser(options ...kong.Option) *kong.Kong {
	return kong.Must(&commands{}, slices.Concat(request.KongOptions(), options, []kong.Option{kong.Name("lifegif"), kong.Help(printHelp)})...)
}

// parserFor leaves out the commands that args cannot mean. To build them all takes
// longer than many runs do.
func parserFor(args []string) *kong.Kong {
	names := commandNames()
	if !slices.Contains(names, args[0]) {
		args = append([]string{"render"}, args...)
	}
	others := slices.DeleteFunc(names, func(name string) bool { return slices.Contains(args, name) })
	return newParser(kong.IgnoreFields(`^commands\.(?i:` + strings.Join(others, "|") + `)$`))
}

func commandNames() (names []string) {
	for field := range reflect.TypeFor[commands]().Fields() {
		if _, isCommand := field.Tag.Lookup("cmd"); isCommand {
			names = append(names, strings.ToLower(field.Name))
		}
	}
	return names
}

// Main runs lifegif and returns its exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), interrupts()...)
	defer stop()
	// Go would die of a closed standard output before we could tidy up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	con := &console.Console{}
	defer con.Done()
	done := make(chan error, 1)
	go func() { done <- run(ctx, con, args) }()
	select {
	case err := <-done:
		return status(ctx, con, err)
	case <-ctx.Done():
	}
	// A command that is stuck reading or writing is left behind; its temporary
	// files go with the context.
	select {
	case err := <-done:
		return status(ctx, con, err)
	case <-time.After(time.Second):
		output.Settle()
		return status(ctx, con, ctx.Err())
	}
}

// interrupts returns the signals that end a run. To listen for one that is being
// ignored would undo the work of nohup.
func interrupts() []os.Signal {
	return append(slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored), syscall.SIGTERM)
}

func run(ctx context.Context, con *console.Console, args []string) (err error) {
	defer console.Catch(&err)
	memory.CollectLate()
	if os.Getenv(completeVariable) != "" {
		return writeCompletions(output.Stdout(), newParser(), args)
	}
	if len(args) == 0 {
		return writeOverview(output.Stdout())
	}
	if args[0] == "help" && !exists("help") {
		args = append(args[1:], "--help")
	}
	parser := parserFor(args)
	if args, err = mendDashes(parser.Model, args); err != nil {
		return err
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		return misspelt(args[0], badCommandLine(err))
	}
	con.Quiet = slices.ContainsFunc(parsed.Flags(), func(f *kong.Flag) bool { return f.Name == "quiet" && f.Target.Bool() })
	memory.CollectAt(maxMemory(parsed))
	con.Note(repeatedFlags(parsed)...)
	parsed.BindTo(ctx, (*context.Context)(nil))
	err = parsed.Run(con)
	if missing, ok := errors.AsType[flags.NoSeedError](err); ok && missing.Name == args[0] {
		return misspelt(args[0], err)
	}
	return err
}

// maxMemory returns --max-memory, or 0.
func maxMemory(parsed *kong.Context) int64 {
	for _, f := range parsed.Flags() {
		if f.Name == "max-memory" {
			return f.Target.Int()
		}
	}
	return 0
}

func status(ctx context.Context, con *console.Console, err error) int {
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil || errors.Is(err, context.Canceled):
		con.Say("lifegif: interrupted")
		return exitInterrupted
	case errors.Is(err, output.ErrClosedPipe):
		return exitOK
	case errors.Is(err, sim.ErrMemory) && !strings.Contains(err.Error(), "--max-memory"):
		err = fmt.Errorf("%w; --max-memory raises the cap", err)
	}
	con.Error(err)
	if errors.Is(err, flags.ErrUsage) || errors.Is(err, clip.ErrOptions) {
		return exitUsage
	}
	return exitFailure
}
