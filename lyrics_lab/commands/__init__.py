"""One module for each subcommand of `lyrics-lab`."""
