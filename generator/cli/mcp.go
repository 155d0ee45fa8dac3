package cli

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/ekos-gen/ekos-gen/generator/internal/review/mcpserver"
)

func (a *app) mcp() *cobra.Command {
	return &cobra.Command{
		Use: "mcp", Short: "Serve explain, diff, identity and the report to an agent, over stdio", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if _, err := a.loadInput(); err != nil {
				return err
			}
			return mcpserver.New(version(), a.loadInput).Run(command.Context(), &mcp.StdioTransport{})
		},
	}
}
