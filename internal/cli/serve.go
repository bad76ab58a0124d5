package cli

import (
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"strings"

	"github.com/jonboulle/clockwork"
	"github.com/spf13/cobra"

	"werkbaum"
	"werkbaum/internal/live/server"
	"werkbaum/internal/plain"
)

const passwordVariable = "WERKBAUM_PASSWORD"

type serveFlags struct {
	listen, passwordFile string
	data                 func() string
	quota                uint64
	origins              []string
}

func newServe() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run a server for shared documents",
		Long: `Run a server for shared documents, for this program and for the web editor.
It prints its address when it is ready, and runs until it is interrupted.

Whoever knows a document's address can read, change and delete it. The list of
all documents stays closed unless ` + passwordVariable + ` or --password-file gives a password.`,
		Example: `  werkbaum serve
  werkbaum serve --data /var/lib/werkbaum --allow-origin https://plans.example.org`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.serve(cmd) },
	}
	cmd.Flags().StringVar(&flags.listen, "listen", "127.0.0.1:8137", "`address` to listen on")
	flags.data = addDataFlag(cmd)
	cmd.Flags().Uint64Var(&flags.quota, "quota", 10240, "the most that all documents may take, in `MiB`; 0 for no limit")
	cmd.Flags().StringSliceVar(&flags.origins, "allow-origin", nil, "`origin` of a web page that may create documents, or *; can be repeated")
	cmd.Flags().StringVar(&flags.passwordFile, "password-file", "", "`file` that holds the password for the list of documents")
	return cmd
}

func (f serveFlags) serve(cmd *cobra.Command) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	options, err := f.options(cmd)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	if len(options.Origins) == 0 && !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		options.Origins = []string{server.AnyOrigin}
	}
	documents, err := server.Open(f.data(), options)
	if err != nil {
		return err
	}
	if _, err = fmt.Fprintf(cmd.OutOrStdout(), "http://%s\n", listener.Addr()); err == nil {
		err = documents.Serve(ctx, listener)
	}
	return errors.Join(err, documents.Close())
}

func (f serveFlags) options(cmd *cobra.Command) (options server.Options, err error) {
	options = server.Options{
		Version: werkbaum.About().Version, Clock: clockwork.NewRealClock(),
		Log: serverLog(cmd),
	}
	if _, _, err := net.SplitHostPort(f.listen); err != nil {
		return options, fmt.Errorf("--listen needs a host and a port, such as 127.0.0.1:8137, not %q", f.listen)
	}
	if f.quota > math.MaxInt64>>21 {
		return options, errors.New("--quota is in MiB, and no disk is that large")
	}
	options.Quota = int64(f.quota) << 20
	for _, text := range f.origins {
		origin, err := server.ParseOrigin(text)
		if err != nil {
			return options, fmt.Errorf("--allow-origin: %w", err)
		}
		options.Origins = append(options.Origins, origin)
	}
	options.Password, err = f.password()
	return options, err
}

// password never comes from an argument, which every user of the computer can see.
func (f serveFlags) password() (string, error) {
	if f.passwordFile == "" {
		return os.Getenv(passwordVariable), nil
	}
	file, err := os.Open(f.passwordFile)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := plain.Read(file)
	if text = strings.TrimRight(text, "\r\n"); err == nil && text == "" {
		err = errors.New("holds no password")
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.passwordFile, err)
	}
	return text, nil
}
