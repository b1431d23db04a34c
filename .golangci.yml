version: "2"
run:
  tests: true
  build-tags: [e2e]
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    depguard:
      rules:
        one-door-to-git:
          files: ["!$test", "!**/gitx/**", "!**/internal/sys/proc/**", "!**/internal/git/gittest/**", "!**/internal/tools/**"]
          deny:
            - pkg: os/exec
              desc: start git through gitx, and other programs through internal/sys/proc
            - pkg: github.com/go-git
              desc: go-git belongs behind gitx
  exclusions:
    presets: [std-error-handling]
