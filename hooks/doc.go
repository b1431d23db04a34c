// Package hooks connects git-why to git's hooks: it installs the shims beside
// whatever hooks a repository already has, and reads git's state from inside
// one. What a hook does with a decision is the business of package why.
package hooks
