// Command kebiao turns class timetables into calendars.
package main

import (
	"os"
	// Windows has no time zone database.
	_ "time/tzdata"

	"kebiao/internal/cli"
)

// version is stamped by the Makefile.
var version = "dev"

func main() { os.Exit(cli.Main(version)) }
