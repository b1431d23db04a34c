package agenthook

// All sizes are in bytes.
const (
	// replyBudget keeps one reply, with the lines around its messages, below the
	// 10,000 at which agents cut it.
	replyBudget = 8000
	// contextBudget is for all that one context of a model is told. Reads may use
	// less of it, so that they cannot crowd out the answer to a prompt.
	contextBudget = 32_000
	readBudget    = 26_000

	messageRoom = 2800
	// leastRoom holds one shortened decision.
	leastRoom = 1000
)

// lastRead ends the message that uses up the budget for reads.
const lastRead = "git-why: to save room, further reads bring no decisions. Run `git why brief PATH` before you change a file.\n"

// readRoom shrinks as the context fills, so that late reads still get something.
func readRoom(spent int) int {
	const share = 11
	if left := readBudget - spent; left >= leastRoom {
		return max(leastRoom, left/share)
	}
	return 0
}

func promptRoom(spent int) int { return min(messageRoom, contextBudget-spent) }

// editRoom never runs out: that a decision is being undone is worth going over the budget.
func editRoom(spent int) int { return max(leastRoom, promptRoom(spent)) }
