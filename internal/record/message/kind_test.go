package message

import (
	"strings"
	"testing"
)

func TestKindsOfSubject(t *testing.T) {
	for subject, want := range map[string]string{
		"wip":                                   "vague",
		"Address review comments (#12)":         "vague",
		"fixup! Retry in time":                  "vague",
		"Update pay.go":                         "vague",
		"pay: move the retries to a new file":   "routine",
		"refactor(pay): one loop":               "routine",
		"Fix a typo in the gateway's name":      "routine",
		"Convert the store to use a real lock":  "",
		"Wait for cleanup of connections":       "",
		"Fix a crash when renaming a file":      "fix",
		"Fix the linter's crash on big files":   "fix",
		"Retry within the gateway's window":     "",
		"pay: avoid a second charge":            "fix",
		"fix(pay)!: wait for the answer (#12)":  "fix",
		"Do not retry a refunded charge":        "fix",
		"pay: stop using the global gateway":    "",
		"Remove the workaround for old clients": "",
		"docs: fix the example of a retry":      "",
		"feat: avoid a second charge":           "",
	} {
		var kinds []string
		isFix := func(subject string) bool { return IsFix(subject, "The customer paid twice.") }
		for kind, is := range map[string]func(string) bool{"vague": IsVague, "routine": IsRoutine, "fix": isFix} {
			if is(subject) && (kind == "vague" || !IsVague(subject)) {
				kinds = append(kinds, kind)
			}
		}
		equal(t, subject, strings.Join(kinds, " "), want)
	}
}

func TestAFixIsKnownByItsQuoteToo(t *testing.T) {
	const subject = "Wait for the gateway's answer"
	equal(t, "a fault", IsFix(subject, "Without this the customer pays twice."), true)
	equal(t, "no fault", IsFix(subject, "The answer is shown on the receipt."), false)
	equal(t, "a subject alone", IsFix("Fix a second charge", ""), false)
}

func TestGivesReason(t *testing.T) {
	for quote, want := range map[string]bool{reason: true, "## Why\n\nCustomers asked.": true, "Adds a function and its test.": false, "": false} {
		equal(t, quote, GivesReason(quote), want)
	}
}
