# What a release holds. "go run ./internal/tools/release" runs goreleaser on this
# file; see docs/install.md. Needs goreleaser 2.11 or newer. It publishes nothing.
version: 2
project_name: git-why
force_token: github # none is used, but goreleaser stops if it finds those of two services

env:
  # Where the project lives. The manifests download from its releases.
  - RELEASE_HOME={{ envOrDefault "RELEASE_HOME" "https://github.com/gitwhy/git-why" }}
  - RELEASE_STAGE={{ envOrDefault "RELEASE_STAGE" ".release-stage" }}

snapshot:
  version_template: '{{ envOrDefault "RELEASE_VERSION" (printf "0.0.0-snapshot.g%s" .ShortCommit) }}'

before:
  hooks:
    # The man pages, the completions, the libraries' licences and the .vsix.
    - go run ./internal/tools/release stage {{ .Env.RELEASE_STAGE }} {{ .Version }}

builds:
  - main: ./cmd/git-why
    binary: bin/git-why
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=false]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    # Without a remote, goreleaser does not know the commit's date.
    mod_timestamp: '{{ envOrDefault "RELEASE_TIMESTAMP" (print .CommitTimestamp) }}'

archives:
  - name_template: git-why_{{ .Version }}_{{ .Os }}_{{ .Arch }}
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    builds_info: { owner: root, group: root }
    files:
      - src: "{{ .Env.RELEASE_STAGE }}/share"
        dst: share
        info: &plain
          owner: root
          group: root
          mode: 0644
          mtime: &date '{{ envOrDefault "RELEASE_DATE" .CommitDate }}'
      - { src: LICENSE, dst: share/doc/git-why/LICENSE, info: *plain }
      - { src: README.md, dst: share/doc/git-why/README.md, info: *plain }
      - { src: docs, dst: share/doc/git-why/docs, info: *plain }
      - src: &licences "{{ .Env.RELEASE_STAGE }}/{{ .Os }}_{{ .Arch }}/THIRD-PARTY-LICENSES"
        dst: share/doc/git-why/THIRD-PARTY-LICENSES
        info: *plain

nfpms:
  - formats: [deb, rpm]
    file_name_template: git-why_{{ .Version }}_{{ .Arch }}
    maintainer: '{{ envOrDefault "RELEASE_MAINTAINER" "The git-why maintainers" }}'
    description: |-
      record why code exists, and ask any line for its reason
      git-why keeps decisions in commit messages and git notes: what was chosen,
      why, and what was rejected. It follows each decision's lines through edits,
      moves, rebases and squashes, and hands the decisions to coding agents.
    license: &licence Apache-2.0
    section: vcs
    priority: optional
    mtime: *date
    bindir: /usr # the program's name begins with bin/
    overrides:
      deb:
        dependencies: ["git (>= 1:2.39)"]
      rpm:
        dependencies: ["git >= 2.39"]
    rpm:
      buildhost: localhost # the real name would change the bytes
    contents:
      - { src: "{{ .Env.RELEASE_STAGE }}/gzipped/*.1.gz", dst: /usr/share/man/man1/, file_info: *plain }
      - src: "{{ .Env.RELEASE_STAGE }}/share/bash-completion/completions/git-why"
        dst: /usr/share/bash-completion/completions/git-why
        file_info: *plain
      - src: "{{ .Env.RELEASE_STAGE }}/share/fish/vendor_conf.d/git-why.fish"
        dst: /usr/share/fish/vendor_conf.d/git-why.fish
        file_info: *plain
      - { src: README.md, dst: /usr/share/doc/git-why/README.md, file_info: *plain }
      - { src: docs/, dst: /usr/share/doc/git-why/docs/, file_info: *plain }
      - { src: *licences, dst: /usr/share/doc/git-why/THIRD-PARTY-LICENSES, file_info: *plain }

      - { packager: deb, src: LICENSE, dst: /usr/share/doc/git-why/copyright, file_info: *plain }
      - packager: deb
        src: &zsh "{{ .Env.RELEASE_STAGE }}/share/zsh/site-functions/_git-why"
        dst: /usr/share/zsh/vendor-completions/_git-why
        file_info: *plain

      - { packager: rpm, src: LICENSE, dst: /usr/share/doc/git-why/LICENSE, type: license, file_info: *plain }
      - { packager: rpm, src: *zsh, dst: /usr/share/zsh/site-functions/_git-why, file_info: *plain }
      # rpm removes only the folders that a package lists.
      - { packager: rpm, dst: /usr/share/doc/git-why, type: dir }
      - { packager: rpm, dst: /usr/share/doc/git-why/docs, type: dir }

checksum:
  name_template: SHA256SUMS
  extra_files:
    - glob: "{{ .Env.RELEASE_STAGE }}/*.vsix"

# A cask, because goreleaser has deprecated formulae. Casks of programs work on Linux too.
homebrew_casks:
  - description: &summary Record why code exists, and ask any line for its reason
    homepage: &home "{{ .Env.RELEASE_HOME }}"
    url:
      template: &download "{{ .Env.RELEASE_HOME }}/releases/download/v{{ .Version }}/{{ .ArtifactName }}"
    repository: { name: homebrew-tap } # without a name, goreleaser writes no cask
    skip_upload: true
    completions:
      bash: share/bash-completion/completions/git-why
      zsh: share/zsh/site-functions/_git-why
    # The archive's folder is named after the platform, so its contents move up.
    # Fish needs its script at start-up, as it also completes "git". The program
    # is not signed, so macOS would not run it in quarantine.
    custom_block: |
      rename "git-why_*/bin/git-why", "git-why"
      rename "git-why_*/share", "share"
      artifact "share/fish/vendor_conf.d/git-why.fish", target: "#{HOMEBREW_PREFIX}/share/fish/vendor_conf.d/git-why.fish"
      postflight_steps do
        on_macos do
          run "/usr/bin/xattr", args: ["-dr", "com.apple.quarantine", "{{ `{{staged_path}}` }}"]
        end
      end
    # goreleaser 2.11 takes no pattern here. .ci/check-release keeps the list complete.
    manpages:
      - share/man/man1/git-why.1
      - share/man/man1/git-why-blame.1
      - share/man/man1/git-why-brief.1
      - share/man/man1/git-why-browse.1
      - share/man/man1/git-why-completion.1
      - share/man/man1/git-why-drop.1
      - share/man/man1/git-why-edit.1
      - share/man/man1/git-why-explain.1
      - share/man/man1/git-why-export.1
      - share/man/man1/git-why-help.1
      - share/man/man1/git-why-import.1
      - share/man/man1/git-why-init.1
      - share/man/man1/git-why-keep.1
      - share/man/man1/git-why-log.1
      - share/man/man1/git-why-lsp.1
      - share/man/man1/git-why-man.1
      - share/man/man1/git-why-mcp.1
      - share/man/man1/git-why-note.1
      - share/man/man1/git-why-retire.1
      - share/man/man1/git-why-review.1
      - share/man/man1/git-why-run.1
      - share/man/man1/git-why-search.1
      - share/man/man1/git-why-show.1
      - share/man/man1/git-why-status.1
      - share/man/man1/git-why-sync.1
      - share/man/man1/git-why-timeline.1
      - share/man/man1/git-why-uninstall.1
      - share/man/man1/git-why-version.1

scoops:
  - description: *summary
    homepage: *home
    license: *licence
    url_template: *download
    skip_upload: true

changelog:
  disable: true

release:
  disable: true
