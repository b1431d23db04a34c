package lsp

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

func encodedProject(t *testing.T, enc encoding.Encoding, attributes, text string) (uri, onDisk string) {
	repo := gittest.New(t)
	write := func(text string) {
		var err error
		onDisk, err = enc.NewEncoder().String(text)
		must(t, err)
		repo.Write("pay.py", onDisk)
	}
	repo.Write(".gitattributes", attributes)
	write(imports)
	repo.Commit("Begin")
	write(text)
	repo.Commit("Greet\n\nWhy: Greet in the user's language")
	return uriOf(repo, "pay.py"), onDisk
}

func TestHoverInOtherEncodings(t *testing.T) {
	for words, enc := range map[string]encoding.Encoding{
		"déjà vu à l'école": charmap.Windows1252, "Привет, мир": charmap.Windows1251,
		"テスト表示のソース": japanese.ShiftJIS, "丂你好世界": simplifiedchinese.GBK,
	} {
		text := imports + "greeting = \"" + words + "\"\r\n# " + words + "\r\nlimit = 3\r\n"
		uri, onDisk := encodedProject(t, enc, "", text)
		c := connect(t, capable)
		c.says(uri, 1, "**Decision:** Greet", "high")
		for _, decoded := range []string{strings.ToValidUTF8(onDisk, "\ufffd"), text} {
			c.open(uri, "import os\n"+decoded)
			c.says(uri, 2, "**Decision:** Greet", "high")
			c.says(uri, 3, "**Decision:** Greet", "high")
			equal(t, c.actions(uri, lines(0, 4), kindFix), []codeAction{})
		}
		c.edit(uri, strings.Replace(text, "3", "4", 1))
		c.hinted(3)
		c.edit(uri, text)
		must(t, c.run(c.actions(uri, lines(1, 1))[0], object{"decision": "Say it"}))
		c.told("Recorded on")
	}
}

func TestHoverInUTF16(t *testing.T) {
	for attributes, want := range map[string]string{"": "for the whole of it", "*.py text working-tree-encoding=UTF-16": "high"} {
		uri, _ := encodedProject(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), attributes, imports+retries)
		c := connect(t, capable)
		c.says(uri, 1, "Greet in the user's language", want)
		c.open(uri, imports+retries)
		c.says(uri, 1, "Greet in the user's language", want)
		equal(t, c.actions(uri, lines(0, 2), kindFix), []codeAction{})
		must(t, c.run(c.actions(uri, lines(1, 1))[0], object{"decision": "Say it"}))
	}
}

func TestLinesWithoutASCIIAreToldApart(t *testing.T) {
	uri, _ := encodedProject(t, japanese.ShiftJIS, "", imports+"# 再試行は三回まで\n")
	c := connect(t, capable)
	c.open(uri, imports+"# 新しい説明です\n# 再試行は三回まで\n# 別の説明\n")
	equal(t, c.titles(uri), map[int]string{2: "why: Greet in the user's language"})
	c.edit(uri, imports+"# 再試行は五回まで\n")
	refused(t, c.run(c.actions(uri, lines(1, 1), kindRecord)[0], object{"decision": "Five"}), "unsaved")
}
