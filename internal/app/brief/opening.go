package brief

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/fence"
)

// OpeningBudget is the most bytes that an agent is told at its start.
const OpeningBudget = 6000

// Opening returns what an agent is told at its start, in at most budget bytes, or
// nothing if no decision is in force. A small record comes whole. Of a larger one
// come the decisions at hand, shortened, and an overview of the rest. If hurried,
// it fails with [index.ErrUnbuilt] rather than wait.
func Opening(ctx context.Context, s *session.Session, budget int, hurried bool) (string, error) {
	work := lookAtWork(ctx, s)
	defer work() // so that git does not outlive us
	return snapshot.Read(ctx, s, snapshot.Options{Need: index.SomeLines, Hurried: hurried}, func(snap *snapshot.Snapshot) (string, error) {
		total := snap.Index.InForce(s.Now)
		if total == 0 {
			return "", nil
		}
		if total <= defaultLimit {
			whole, err := forProject(ctx, snap, work, Request{Limit: defaultLimit, Budget: budget})
			if err != nil || whole.Omitted == 0 {
				return whole.Text, err
			}
		}
		return abridged(ctx, snap, work(), budget)
	})
}

func abridged(ctx context.Context, s *snapshot.Snapshot, work workInHand, budget int) (string, error) {
	total := s.Index.InForce(s.Now)
	room := budget - len(briefText("", total))
	first, err := foremost(ctx, s, work)
	if err != nil {
		return "", err
	}
	caveat := Unchecked(s, first)
	texts := fence.Share(first, room*3/5-len(caveat))
	body := caveat + strings.Join(texts, "")
	titles, err := otherTitles(ctx, s, first[:len(texts)], room-len(body))
	if err != nil || titles != "" {
		return briefText(body+titles, 0), err
	}
	body += mapOf(s, room-len(body))
	return briefText(body, total-len(texts)), nil
}

// foremost returns the decisions at hand that are not stale. Those about the whole
// project take turns with the others, so that neither kind crowds out the other.
func foremost(ctx context.Context, s *snapshot.Snapshot, work workInHand) ([]decision.Decision, error) {
	const most = 12
	own, err := atHand(ctx, s, work, 0)
	if err != nil {
		return nil, err
	}
	wide := projectWide(s, most)
	var ids []string
	for i := range most {
		ids = slices.Concat(ids, own[min(i, len(own)):min(i+1, len(own))], wide[min(i, len(wide)):min(i+1, len(wide))])
	}
	decisions, err := s.PresentAll(ctx, lists.Map(lists.Unique(ids), s.Index.Entry))
	return slices.DeleteFunc(decisions, func(d decision.Decision) bool { return d.Stale }), err
}

// otherTitles names all the other decisions, or nothing if they do not fit into room.
func otherTitles(ctx context.Context, s *snapshot.Snapshot, told []decision.Decision, room int) (string, error) {
	const (
		heading       = "By title; `git why show ID` has the reasons and what was rejected:\n"
		shortestTitle = 40
	)
	total := s.Index.InForce(s.Now)
	if (total-len(told))*shortestTitle > room || total == len(told) {
		return "", nil
	}
	ids := slices.DeleteFunc(newest(s, total), func(id string) bool {
		return slices.ContainsFunc(told, func(d decision.Decision) bool { return d.ID == id })
	})
	others, err := s.PresentAll(ctx, lists.Map(ids, s.Index.Entry))
	if titles := fence.Titles(others, room-len(heading)); len(titles) == len(others) {
		return heading + strings.Join(titles, ""), err
	}
	return "", err
}
