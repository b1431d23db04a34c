package transport

import (
	"slices"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// standIn names a remote that is made up for one run of git, to reach just one
// of the URLs of a real one.
const standIn = "git-why-push"

// ForPush returns each repository that "git push" reaches by this name or URL:
// all of a remote's pushurls, or else all of its urls.
func ForPush(reader *history.Reader, config gitx.Config, name string) (targets []Remote) {
	whole := ForFetch(reader, config, name)
	fetched := urls(config, name, "url")
	pushed := urls(config, name, "pushurl")
	key := "pushurl"
	if len(pushed) == 0 {
		pushed = fetched
		key = "url"
	}
	if len(fetched) == 0 || slices.Equal(pushed, fetched[:1]) {
		return []Remote{whole}
	}
	for _, url := range pushed {
		target := whole.at(config, key, url)
		if url != fetched[0] {
			target.pushOnly = true
			target.Ref = fetchedRef(urlName(url))
			target.SeenIn = []string{target.Ref}
		}
		targets = append(targets, target)
	}
	if len(targets) == 1 { // as a rule another way to the same repository
		targets[0].SeenIn = append(targets[0].SeenIn, whole.Ref)
	}
	return targets
}

// at narrows r to the url that its setting key holds. The key stays the same,
// because pushInsteadOf applies to a url but not to a pushurl.
func (r Remote) at(config gitx.Config, key, url string) Remote {
	r.url = url
	r.address = standIn
	r.settings = map[string]string{"url": url}
	r.settings[key] = url
	for _, shared := range []string{"proxy", "proxyauthmethod", "receivepack", "uploadpack", "vcs"} {
		if values := config["remote."+r.Name+"."+shared]; len(values) > 0 {
			r.settings[shared] = values[len(values)-1]
		}
	}
	return r
}

// urls returns the values of a remote's url or pushurl. An empty one clears those before it.
func urls(config gitx.Config, name, key string) (list []string) {
	for _, url := range config["remote."+name+"."+key] {
		if url == "" {
			list = nil
		} else {
			list = lists.AddOnce(list, url)
		}
	}
	return list
}
