package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/review/report"
)

var reportFormats = map[string]func(*report.Report, io.Writer) error{
	"text": (*report.Report).Text, "markdown": (*report.Report).Markdown, "html": (*report.Report).HTML,
	"json": func(r *report.Report, out io.Writer) error { return printJSON(out, r) },
}

var formatsByExtension = map[string]string{".md": "markdown", ".json": "json", ".html": "html", ".htm": "html"}

func (a *app) report() *cobra.Command {
	var only, format, out string
	var asJSON bool
	command := &cobra.Command{
		Use: "report", Short: "Say which tables build, what blocks the rest, and what to review", Args: cobra.NoArgs,
		Example: "  ekos-gen report\n  ekos-gen report --out report.html",
		RunE: func(command *cobra.Command, _ []string) error {
			if asJSON {
				format = "json"
			}
			write := reportFormats[cmp.Or(strings.ToLower(format), formatsByExtension[strings.ToLower(filepath.Ext(out))], "text")]
			if write == nil {
				return fmt.Errorf("the format %q is none of text, markdown, json and html", format)
			}
			dbt, result, err := a.compileProject(command)
			if err != nil {
				return err
			}
			made, err := report.Of(dbt.Name, result, only)
			if err != nil {
				return err
			}
			if out == "" {
				return write(made, command.OutOrStdout())
			}
			var text bytes.Buffer
			if err := write(made, &text); err != nil {
				return err
			}
			return os.WriteFile(out, text.Bytes(), 0o644)
		},
	}
	command.Flags().StringVar(&only, "package", "", "report on this package alone")
	command.Flags().StringVar(&format, "format", "", "text, markdown, json or html (default: by the extension of --out, else text)")
	command.Flags().StringVar(&out, "out", "", "write to this file")
	command.Flags().BoolVar(&asJSON, "json", false, "the same as --format json")
	command.MarkFlagsMutuallyExclusive("json", "format")
	return command
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return encoder.Encode(value)
}
