package symbol

import (
	"fmt"
	"strings"
	"testing"
)

// Each sample maps names to the lines that define them, or to a part of the error.
func TestFind(t *testing.T) {
	for _, sample := range []struct {
		path, text string
		want       map[string]string
	}{
		{"marks.ts", "const odd = /[/`]|a\\/*/g\nconst text = `a \\` b`\nconst half = 1 / 2 // or 2 / 4\nfunction after() {\n  return /}/\n}\n",
			map[string]string{"after": "4-6"}},
		{"marks.perl", "s/'''/x/; # or /*\nsub after {\n\treturn 1;\n}\n", map[string]string{"after": "2-4"}},
		{"pay.go", `package pay

// Charge is not defined by this comment.
func Charge(c Card) error {
	s := "}"
	return retry(func() error {
		return Charge(c)
	})
}

type Card struct {
	Number string
}

func (c *Card) Charge() {}

func (c Card) Valid(
	now time.Time,
) bool {
	return true
}

func (w Wallet[T]) Valid(func(*Card)) func() Card { return nil }

const (
	limit = 3
	next
)

var usage = ` + "`\nfunc Hidden() {\n`", map[string]string{
			"Charge": "4-9", "Charge()": "4-9", "Card": "11-13", "Card.Charge": "15-15", "(*Card).Valid": "17-21",
			"Wallet.Valid": "23-23", "Valid": "at lines 17-21, 23;", "limit": "26-26", "next": "27-27", "usage": "30-32",
			"Card.Number": "12-12", "Hidden": "no definition", "retry": "no definition", "Char": "no definition", "": "no definition",
		}},
		{"app.py", `LIMIT = {
    "a": 1,
}

@cached
async def fetch(
    url,
):
    """Text
at the margin, with def fake(): in it.
"""
# a comment at the margin
    return fetch(url)


class Client(Base):
    def fetch(self):
        LIMIT = 2

    def close(self): pass

class Proxy(Client):
    def close(self): pass
`, map[string]string{
			"LIMIT": "1-3", "fetch": "5-13", "Client": "16-20", "Client.fetch": "17-18", "Client.close": "20-20",
			"fake": "no definition", "Base": "no definition", "Other.fetch": "no definition",
		}},
		{"Cart.java", `public class Cart {
    private static final int MAX = 3;

    public Cart() {
        add(null);
    }

    @Override
    public <T> List<T> add(Item item)
            throws IOException {
        if (full()) {
            return add(item);
        }
    }

    void put(int a) { }
    void put(long a) { }
}`, map[string]string{
			"Cart": "1-18", "MAX": "2-2", "add": "8-14", "Cart#add": "8-14", "put": "at lines 16, 17;", "full": "no definition",
		}},
		{"list.c", `#define TWICE(x) \
	((x) * 2)
static int grow(struct list *l);

struct list {
	int n;
};

static int
grow(struct list *l)
{
#ifdef X
	goto out;
#endif
out:
	return 0;
}

void Shape::draw() const {
}`, map[string]string{"TWICE": "1-2", "list": "5-7", "grow": "9-17", "Shape::draw": "19-20"}},
		{"ui.ts", `export const load = async (id: string) => {
  render(id, () => {
  });
};
export default class View {
  async render(id: string): Promise<void> {
    load(id);
  }
}`, map[string]string{"load": "1-4", "View": "5-9", "render": "6-8"}},
		{"lib.rs", `#[derive(Debug)]
pub struct Parser<'a> {
    text: &'a str,
}
impl<'a> Parser<'a> {
    pub fn next(&'a self, other: &'a str) -> char {
        '}'
    }
}`, map[string]string{"Parser": "1-4", "Parser::next": "6-8"}},
		{"user.rb", `class User
  def self.find(id)
    if id
    end
  rescue Error
  end

  def valid?
  end
end`, map[string]string{"User": "1-10", "User.find": "2-6", "valid?": "8-9"}},
		{"run.sh", `main() {
	case $# in
	0) usage ;;
	esac
}
main "$@"`, map[string]string{"main": "1-5"}},
		{"Makefile", "build: deps\n\tgo build\n\ntest:\n\tgo test", map[string]string{"build": "1-2"}},
		{"README.md", "# Tool\n\n## Getting started\n\n```\n# Usage\n```\n\n### Linux\n\nText\n\nUsage\n-----\nMore", map[string]string{
			"Tool": "1-15", "Getting started": "3-11", "getting-started": "3-11", "Usage": "13-15", "Text": "no definition",
		}},
		{"ci.yml", "server:\n  port: 80 # :-(\n  hosts:\n  - a\n  - b\ndb:\n  port: 5432\nlog.level: info", map[string]string{
			"server": "1-5", "server.hosts": "3-5", "db.port": "7-7", "port": "at lines 2, 7;", "log.level": "8-8",
		}},
		{"package.json", "{\n  \"scripts\": {\n    \"pre-test\": \"x\"\n  },\n  \"name\": \"a\"\n}", map[string]string{
			"scripts": "2-4", "scripts.pre-test": "3-3", "name": "5-5",
		}},
		{"Cargo.toml", "[package]\nname = \"a\"\n\n[profile.release]\nname = [\n  1,\n]", map[string]string{
			"package": "1-2", "package.name": "2-2", "profile.release": "4-7", "profile.release.name": "5-7",
		}},
	} {
		for name, want := range sample.want {
			from, to, err := Find(strings.Split(sample.text, "\n"), sample.path, name)
			if got := fmt.Sprintf("%d-%d", from, to); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s:%s = %s, %v; want %s", sample.path, name, got, err, want)
			}
		}
	}
}
