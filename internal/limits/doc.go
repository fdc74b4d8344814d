// Package limits has only tests and benchmarks. They hold the whole program to
// docs/limits.md, with files that they generate.
package limits
