package message

import (
	"strings"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	reasonWords = pattern.Lazy(`(?i)\b(?:because|since|so that|so we|so it|so a|so the|otherwise|in order to|due to|therefore|hence|thus|instead|rather than|` +
		`avoid\w*|prevent\w*|ensure\w*|caus(?:e[sd]?|ing)|leads? to|result(?:s|ed|ing) in|which means|this (?:means|allows|lets|makes|way)|the (?:reason|problem|issue)|` +
		`however|unfortunately|turns out|would|could|cannot|can't|needs?|needed|required?|requires|must|previously|used to|` +
		`fail(?:s|ed|ing|ures?)?|crash\w*|leak\w*|broke\w*|breaks?|wrong\w*|incorrect\w*|bug|race|slow\w*|regress\w*)\b`)

	// scope is the "area: " or "type(area): " before a subject, and request the "(#12)" after it.
	scope         = pattern.Lazy(`^(?:\[[^\]]*\] *|[\w./-]+(?:\([^)]*\))?!?: +)+`)
	requestSuffix = pattern.Lazy(`(?: *\([#!]\d+\))+$`)

	vagueSubject = pattern.Lazy(`(?i)^(?:(?:wip|work|in|progress|te?mp|fix(?:e[sd]|ups?)?|bug(?:fix)?(?:e?s)?|updat(?:e[sd]?|ing)|chang(?:e[sd]?|ing)|more|some|minor|small|misc|stuff|things?|` +
		`clean ?ups?|tweaks?|oops|typos?|tests?|it|this|the|a|again|try|trying|done|save|checkpoint|commit|initial|first|final|code|ci|build|lint|` +
		`address(?:e[sd]|ing)?|apply|pr|review(?:ers?)?|comments?|feedback|suggestions?|from|nits?|and|\d+)\b|[\s[:punct:]])*$|^(?:fixup|squash|amend)! |^update \S+\.\w+$`)

	routineType    = pattern.Lazy(`(?i)^(?:refactor|style|lint|cleanup|i18n|cocci|treewide|global|tidy-up)(?:\([^)]*\))?!?:`)
	routineSubject = pattern.Lazy(`(?i)^(?:move[sd]?|extract(?:s|ed)?|split|inline[sd]?|hoist(?:s|ed)?|de-?duplicate|simplif(?:y|ie[sd])|convert(?:s|ed)?|migrate[sd]?|port(?:ed)?|factor(?:ed)? out|format(?:ted)?)\b|` +
		`\b(?:renam(?:e[sd]?|ing)|refactor\w*|reorgani[sz]\w+|restructur\w+|reformat\w*|re-?indent\w*|clean(?:ed|ing)?[ -]?ups?|tidy|readability|moderni[sz]\w+|` +
		`fix(?:e[sd])? (?:the )?(?:indent\w*|formatting)|code ?style|coding style|style (?:fix|nit)\w*|(?:trailing|fix|remove) white ?space|white ?space (?:fix|clean)\w*|typos?|spelling|typing|type (?:hint|annotation)\w*|lint(?:s|ers?|ing)?|` +
		`clippy|rustfmt|gofmt|prettier|eslint|flake8|pyupgrade|mypy|pyright|pep ?8|checkstyle|clang-(?:format|tidy)|cosmetics?|(?:compiler|build) warnings?)\b`)

	// routineAsTopic is a clean-up or a rename that the product does, and not the commit.
	routineAsTopic = pattern.Lazy(`(?i)\b(?:in|on|for|of|at|upon|during|when|while|after|before) (?:the |a )?(?:clean[ -]?up|renam)`)
	harmWords      = pattern.Lazy(`(?i)\b(?:crash\w*|panic\w*|segfault\w*|leak\w*|races?|deadlock\w*|(?:over|under)flow\w*|corrupt\w*|hang(?:s|ing)?|truncat\w+|regression)\b`)

	fixWords       = pattern.Lazy(`(?i)\b(?:fix\w*|bug\w*|hotfix|avoid|prevent|guard|work ?around|use.after.free|do not|don't|never|stop|skip|handle|correct(?:ly)?|properly)\b`)
	faultWords     = pattern.Lazy(`(?i)\b(?:otherwise|without (?:this|it)|would|bug)\b`)
	revertsRequest = pattern.Lazy(`(?m)^Reverts \S*#\d`)
	// removal announces that something goes, such as a workaround.
	removal = pattern.Lazy(`(?i)^(?:remove|drop|delete|revert|deprecate|(?:stop|avoid) using)\b`)
	// asideSubject and notProduct announce no change to what the product does, or a new feature.
	asideSubject = pattern.Lazy(`(?i)^(?:[\w/-]*[/-])?(?:docs?|documentation|tests?|readme|t\d{4}|ci)\b|^(?:add|update|improve|fix|extend)\w* (?:\w+ )?(?:tests?|docs?|documentation|examples?)\b`)
	notProduct   = pattern.Lazy(`(?i)^(?:build|chore|feat)(?:\([^)]*\))?!?:`)
)

// bare returns a subject without its scope and its request.
func bare(subject string) string {
	return strings.TrimSpace(scope().ReplaceAllString(requestSuffix().ReplaceAllString(subject, ""), ""))
}

// IsVague reports whether a subject says nothing of its own, as "wip" or "address review comments".
func IsVague(subject string) bool { return vagueSubject().MatchString(bare(subject)) }

// IsRoutine reports whether a subject announces a change of form: a move, a rename or a clean-up.
func IsRoutine(subject string) bool {
	meansMore := strings.Contains(subject, " to use ") || routineAsTopic().MatchString(subject) || MendsHarm(subject)
	return routineType().MatchString(subject) || routineSubject().MatchString(bare(subject)) && !meansMore
}

// MendsHarm reports whether a subject announces the fix of a crash, an overflow or the like.
func MendsHarm(subject string) bool {
	return fixWords().MatchString(subject) && harmWords().MatchString(subject)
}

// IsRevert reports whether a message says that it takes a change back, in other words than git's.
func IsRevert(subject, body string) bool {
	return strings.HasPrefix(strings.ToLower(subject), "revert") || revertsRequest().MatchString(body)
}

// IsFix reports whether a commit says that it mends a fault of the product, and says more than its subject.
func IsFix(subject, quote string) bool {
	isOther := IsRoutine(subject) || removal().MatchString(bare(subject)) || asideSubject().MatchString(subject) || notProduct().MatchString(subject)
	tellsOfFault := fixWords().MatchString(subject) || harmWords().MatchString(subject+"\n"+quote) || faultWords().MatchString(quote)
	return !isOther && quote != "" && tellsOfFault
}

// GivesReason reports whether a quote seems to say why, and not only what.
func GivesReason(quote string) bool {
	first, _, _ := strings.Cut(quote, "\n")
	title, _ := titleOf(first)
	return title != "" || reasonWords().MatchString(quote)
}
