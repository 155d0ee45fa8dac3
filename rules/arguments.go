package rules

import "strconv"

// MostArguments is the number of command-line arguments that a step can ask for.
const MostArguments = 10

// ArgumentVariable holds a command-line argument, counted from 1, under a name that no ${NAME} can spell.
func ArgumentVariable(n int) string { return "Internal.{argument " + strconv.Itoa(n) + "}" }
