package index

// cycles finds the strongly connected parts of a graph, by Tarjan's method. It
// visits only what it is asked about, and each node once.
type cycles struct {
	next  func(id string) []string
	nodes map[string]*cycleNode
	stack []*cycleNode
}

type cycleNode struct {
	// low is the earliest unfinished node that it leads to, in the order of visits.
	low int
	// root stands for its part, once that is finished.
	root *cycleNode
}

// joins reports whether a and b lead to each other.
func (c *cycles) joins(a, b string) bool { return c.visit(a).root == c.visit(b).root }

func (c *cycles) visit(id string) *cycleNode {
	if n := c.nodes[id]; n != nil {
		return n
	}
	number, depth := len(c.nodes), len(c.stack)
	n := &cycleNode{low: number}
	c.nodes[id] = n
	c.stack = append(c.stack, n)
	for _, next := range c.next(id) {
		if other := c.visit(next); other.root == nil {
			n.low = min(n.low, other.low)
		}
	}
	if n.low == number {
		for _, member := range c.stack[depth:] {
			member.root = n
		}
		c.stack = c.stack[:depth]
	}
	return n
}
