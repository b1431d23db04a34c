package secret

import (
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

const (
	passwordNames = `password|passwd|passphrase|pwd`
	keyNames      = `secret|token|api[_ -]?key|access[_ -]?key|private[_ -]?key|secret[_ -]?key|account[_ -]?key|credentials?`
	// assigned stands between a name and its value, in code or in a sentence.
	assigned = `["']?(?:\s*(?:=>|:=|[:=])\s*|\s+is\s+)["'` + "`]?"
)

var rules = sync.OnceValue(func() []rule {
	return []rule{
		newRule("a private key", "private key", `-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`, always),
		newRule("an AWS access key", "akia,asia", `\b(?:AKIA|ASIA)([A-Z0-9]{16})\b`, isVaried),
		newRule("a GitHub token", "ghp_,gho_,ghu_,ghs_,ghr_,github_pat_", `(?:gh[pousr]|github_pat)_(\w{30,})`, isFilledIn),
		newRule("a GitLab token", "glpat-,glrt-,gldt-,glptt-", `\bgl(?:pat|rt|dt|ptt)-([\w-]{20,})`, isFilledIn),
		newRule("a Slack token", "xox,xapp-", `\b(?:xox[abeprs]|xapp)-(\d[\w-]{9,})`, isFilledIn),
		newRule("a webhook address", "hooks.slack.com/,/api/webhooks/", `(?:hooks\.slack\.com/services/\w+/\w+|discord(?:app)?\.com/api/webhooks/\d+)/([\w-]{20,})`, isFilledIn),
		newRule("a Stripe key", "k_live_,k_test_,whsec_", `\b(?:[sr]k_(?:live|test)|whsec)_([A-Za-z0-9]{16,})`, isFilledIn),
		newRule("an Anthropic key", "sk-ant-", `\bsk-ant-([\w-]{20,})`, isFilledIn),
		newRule("an OpenAI key", "sk-", `\bsk-(?:(?:proj|svcacct|admin)-[\w-]{20,}|[A-Za-z0-9]{20,})`, isFilledIn),
		newRule("a Google key", "aiza,ya29.,gocspx-", `\b(?:AIza|ya29\.|GOCSPX-)([\w-]{26,})`, isFilledIn),
		newRule("a package registry token", "npm_,pypi-,dckr_pat_,rubygems_", `\b(?:npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{30,}|dckr_pat_[\w-]{20,}|rubygems_[a-f0-9]{48})`, isFilledIn),
		newRule("a Hugging Face token", "hf_", `\bhf_([A-Za-z0-9]{30,})`, isFilledIn),
		newRule("a SendGrid key", "sg.", `\bSG\.([\w-]{16,}\.[\w-]{30,})`, isFilledIn),
		newRule("a service token", "hvs.,dop_v1_,shpat_,lin_api_,age-secret-key-", `\b(?:hvs\.|dop_v1_|shpat_|lin_api_|AGE-SECRET-KEY-)([\w-]{24,})`, isFilledIn),
		newRule("a JSON web token", "eyj", `\beyJ[\w-]{8,}\.eyJ[\w-]{6,}\.[\w-]{8,}`, always),
		newRule("a password in an address", "://", `\w://[^\s/:@]*:([^\s/@]+)@[\w\[]`, isNoPlaceholder),
		newRule("an authorization header", "bearer ,basic ", `(?i)\b(?:bearer|authorization: basic) ([\w.~+/=-]{16,})`, looksRandom),
		newRule("a password", "passw,passphrase,pwd", `(?i)(?:`+passwordNames+`)`+assigned+"([^\\s\"'`]{6,})", looksLikePassword),
		newRule("a key or token", "secret,token,key,credential", `(?i)(?:`+keyNames+`)`+assigned+`([\w.~+/=-]{16,})`, looksRandom),
	}
})

func newRule(kind, hints, expression string, isReal func(string) bool) rule {
	return rule{kind: kind, hints: strings.Split(hints, ","), pattern: pattern.Lazy(expression), isReal: isReal}
}
