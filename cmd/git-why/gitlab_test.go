//go:build e2e

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// TestGitLabTemplate runs the shell of each job against a stand-in for GitLab at $GITLAB.
// That serves the repositories in $WORK, and keeps the comments of one request.
func TestGitLabTemplate(t *testing.T) {
	playWith(t, filepath.Join("forges", "gitlab"), install(t, "install-forges"), func(env *testscript.Env) error {
		git, err := exec.LookPath("git")
		if err != nil {
			return err
		}
		server := httptest.NewServer(standInForGitLab(git, env.WorkDir))
		env.Defer(server.Close)
		env.Setenv("GITLAB", server.URL)
		return writeGitLabJobs(env.WorkDir)
	})
}

func writeGitLabJobs(folder string) error {
	data, err := os.ReadFile(filepath.Join("..", "..", "templates", "gitlab-ci.yml"))
	if err != nil {
		return err
	}
	var jobs map[string]struct {
		Extends   string
		Variables map[string]string
		Before    []string `yaml:"before_script"`
		Script    []string
	}
	if err := yaml.Unmarshal(data, &jobs); err != nil {
		return err
	}
	for name, job := range jobs {
		lines := []string{"#!/bin/bash", "set -eo pipefail"}
		for key, value := range jobs[job.Extends].Variables {
			lines = append(lines, fmt.Sprintf("export %[1]s=${%[1]s:-%s}", key, value))
		}
		lines = append(append(lines, jobs[job.Extends].Before...), job.Script...)
		if err := os.WriteFile(filepath.Join(folder, name+".sh"), []byte(strings.Join(lines, "\n")), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func standInForGitLab(git, root string) http.Handler {
	type comment struct {
		ID   int    `json:"id"`
		Body string `json:"body"`
	}
	comments := []comment{{0, "Looks good."}}
	const notes = " /api/v4/projects/1/merge_requests/3/notes"
	api := http.NewServeMux()
	api.HandleFunc("GET"+notes, func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(comments) })
	api.HandleFunc("POST"+notes, func(_ http.ResponseWriter, r *http.Request) {
		comments = append(comments, comment{len(comments), r.FormValue("body")})
	})
	api.HandleFunc("PUT"+notes+"/{id}", func(_ http.ResponseWriter, r *http.Request) {
		id, _ := strconv.Atoi(r.PathValue("id"))
		comments[id].Body = r.FormValue("body")
	})
	api.HandleFunc("GET /api/v4/projects/1/repository/commits/{id}/merge_requests", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `[{"iid": 3}]`)
	})
	repositories := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=job"}}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		pushes := strings.Contains(r.URL.String(), "git-receive-pack")
		switch {
		case r.Header.Get("PRIVATE-TOKEN") == "project-token":
			api.ServeHTTP(w, r)
		case password == "project-token", password == "job-token" && !pushes:
			repositories.ServeHTTP(w, r)
		default:
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
}
