package cli

import (
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"github.com/lifegif/lifegif/cmd/internal/flags"
	"github.com/lifegif/lifegif/cmd/internal/output"
	"github.com/lifegif/lifegif/cmd/internal/preset"
	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

// Each script runs lifegif with completeVariable set and the words typed so far,
// and gets a line for each way to finish the last. The line offerFiles leaves
// files to the shell, which knows about ~, quotes and spaces.
const (
	completeVariable = "LIFEGIF_COMPLETE"
	offerFiles       = ":files"
)

//go:embed completion
var completionScripts embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (*completionCommand) examples() []example {
	return []example{
		{`eval "$(lifegif completion bash)"`, "in ~/.bashrc"},
		{`eval "$(lifegif completion zsh)"`, "in ~/.zshrc"},
		{"lifegif completion fish | source", "in ~/.config/fish/config.fish"},
	}
}

// Run prints the shell's script.
func (c *completionCommand) Run() error {
	script, err := completionScripts.ReadFile("completion/lifegif." + c.Shell)
	if err == nil {
		_, err = output.Stdout().Write(script)
	}
	return err
}

// predictors gives what each predictor tag offers.
func predictors() map[string]complete.Predictor {
	return map[string]complete.Predictor{
		"file":    complete.PredictSet(offerFiles),
		"dir":     complete.PredictSet(offerFiles),
		"seed":    complete.PredictSet(append(flags.PatternNames(), offerFiles)...),
		"palette": complete.PredictSet(append(palettes.Names(), offerFiles)...),
		"preset":  complete.PredictSet(preset.Names()...),
		"rule":    complete.PredictSet(sim.RuleNames()...),
	}
}

// writeCompletions answers a shell that asks how the last of words may end.
func writeCompletions(w io.Writer, parser *kong.Kong, words []string) error {
	root, err := kongplete.Command(parser, kongplete.WithPredictors(predictors()))
	if err != nil {
		return err
	}
	typed, prefix := splitTyped(words)
	command, named := root.Sub[append(typed.Completed, "")[0]]
	if named {
		typed.All, typed.Completed = typed.All[1:], typed.Completed[1:]
	} else {
		command = root.Sub[parser.Model.DefaultCmd.Name]
	}
	command.Flags = root.GlobalFlags
	offers := command.Predict(typed)
	if !named && len(typed.Completed) == 0 {
		offers = append(offers, root.Sub.Predict(typed)...)
	}

	var lines strings.Builder
	slices.Sort(offers)
	for _, offer := range offers {
		switch {
		case offer == offerFiles && !strings.HasPrefix(typed.Last, "-"):
			fmt.Fprintln(&lines, offer)
		case strings.HasPrefix(strings.ToLower(offer), strings.ToLower(typed.Last)):
			fmt.Fprintln(&lines, prefix+offer)
		}
	}
	_, err = io.WriteString(w, lines.String())
	return err
}

// splitTyped parts the word being typed from those before it. If that word is
// --flag=value, the value is what is being typed, and prefix is the rest.
func splitTyped(words []string) (typed complete.Args, prefix string) {
	if len(words) > 0 {
		words, typed.Last = words[:len(words)-1], words[len(words)-1]
	}
	// bash makes a word of each "=".
	typed.Completed = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "=" })
	if flag, value, ok := strings.Cut(typed.Last, "="); ok && strings.HasPrefix(flag, "--") {
		typed.Completed, typed.Last, prefix = append(typed.Completed, flag), value, flag+"="
	}
	if n := len(typed.Completed); n > 0 {
		typed.LastCompleted = typed.Completed[n-1]
	}
	typed.All = append(slices.Clone(typed.Completed), typed.Last)
	return typed, prefix
}
