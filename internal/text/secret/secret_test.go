package secret_test

import (
	"testing"

	"github.com/gitwhy/git-why/internal/text/secret"
)

// The credentials are made up, and put together here so that scanners pass over this file.
const noise = "q7Zk2LmP9xRt4VbN8cHs3JdW6fYg1AeU5oKi0TzQ"

func TestCredentials(t *testing.T) {
	for text, want := range map[string]string{
		"-----BEGIN RSA " + "PRIVATE KEY----- MIIE":     "a private key",
		"use AKIA" + "Q7ZK2LMP9XRT4VBN for now":         "an AWS access key",
		"(ghp_" + noise[:36] + ")":                      "a GitHub token",
		"github_pat_" + noise:                           "a GitHub token",
		"glpat-" + noise[:20]:                           "a GitLab token",
		"xoxb-" + "2048-4096-" + noise[:24]:             "a Slack token",
		"hooks.slack.com/services/T1/B2/" + noise[:24]:  "a webhook address",
		"sk_live_" + noise[:24]:                         "a Stripe key",
		"sk-ant-" + "api03-" + noise:                    "an Anthropic key",
		"sk-proj-" + noise:                              "an OpenAI key",
		"AIza" + noise[:35]:                             "a Google key",
		"npm_" + noise[:36]:                             "a package registry token",
		"hf_" + noise[:34]:                              "a Hugging Face token",
		"SG." + noise[:22] + "." + noise:                "a SendGrid key",
		"hvs." + noise:                                  "a service token",
		"eyJ" + noise + ".eyJ" + noise + "." + noise:    "a JSON web token",
		"postgres://app:" + "tigerlily@db.example/main": "a password in an address",
		"Authorization: Bearer " + noise:                "an authorization header",
		"DB_PASSWORD=" + "hunter22":                     "a password",
		"the password is " + "Tr0ub4dor&3.":             "a password",
		`{"api_key": "` + noise[:20] + `"}`:             "a key or token",
		"aws_secret_access_key = " + noise:              "a key or token",
		"token: " + "9f86d081884c7d659a2feaa0c55ad015":  "a key or token",
	} {
		if kind, found := secret.Find(text); !found || kind != want {
			t.Errorf("Find(%q) = %q, want %q", text, kind, want)
		}
	}
}

func TestProse(t *testing.T) {
	for _, text := range []string{
		"Store the password as a hash; the token is short-lived",
		"password: argon2id, because bcrypt truncates", "the password is 12-character at least", "password: required",
		"password=$DB_PASSWORD", "password = os.getenv(PW2)", "the password is base64-encoded", "password: /run/secrets/db1",
		"token: refresh_token_rotation_v2", "secret = config.OAuth2ClientSecret", "api_key=YOUR_API_KEY_GOES_HERE",
		"Bearer authentication-with-rotation", "tokens start with ghp_ or sk-ant-", "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
		"postgres://user:password@host/db", "https://x:${TOKEN}@example.com", "https://example.com:8080/a@b", "ssh://git@example.com:22/r",
		"reverts 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b", "the risk-assessment-of-every-dependency", "keep the private key in the vault",
	} {
		if kind, found := secret.Find(text); found {
			t.Errorf("%q is taken for %s", text, kind)
		}
	}
}
