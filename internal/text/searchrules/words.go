package searchrules

import (
	"strings"
	"sync"
)

// The stop words of the Snowball stemmers, which have no ending taken off. Their library
// can only be asked about one word, and the page needs them all.
const (
	commonEnglish = `
a about above after again against all am an and any are as at be because been before being below between both but by can did
do does doing don down during each few for from further had has have having he her here hers herself him himself his how i if
in into is it its itself just me more most my myself no nor not now of off on once only or other our ours ourselves out over
own s same she should so some such t than that the their theirs them themselves then there these they this those through to
too under until up very was we were what when where which while who whom why will with you your yours yourself yourselves`
	commonRussian = `
а без более больше будет будто бы был была были было быть в вам вас вдруг ведь во вот впрочем все всегда всего всех всю вы
где да даже два для до другой его ее ей ему если есть еще ж же за зачем здесь и из или им иногда их к как какая какой когда
конечно кто куда ли лучше между меня мне много может можно мой моя мы на над надо наконец нас не него нее ней нельзя нет ни
нибудь никогда ним них ничего но ну о об один он она они опять от перед по под после потом потому почти при про раз разве с
сам свою себе себя сейчас со совсем так такой там тебя тем теперь то тогда того тоже только том тот три тут ты у уж уже
хорошо хоть чего чем через что чтоб чтобы чуть эти этого этой этом этот эту я`
)

// The words that only make a question.
const (
	openers = "why did do does was were is are have has should can"
	asking  = "reject rejected consider considered try tried decide decided choose chose use used using"
	fillers = "already ever dont didnt isnt wasnt"
)

// particles can end a compound that is written apart, as in "back off".
const particles = "up in on off out over down"

// IsOpener reports whether a query that begins with a word is a question.
var IsOpener = among(openers)

// IsAsking reports whether a word tells nothing within a question.
var IsAsking = among(asking)

// IsFiller reports whether a word tells nothing in any query.
var IsFiller = among(fillers)

// IsParticle reports whether a common word can end a compound.
var IsParticle = among(particles)

func among(list string) func(word string) bool {
	set := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	})
	return func(word string) bool { return set()[word] }
}
