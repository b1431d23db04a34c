package lists

// Join returns one item for each key, in the order in which the keys first occur.
// It joins halves and not one item after the other, so that a result which grows
// with each item is not copied for each. So join must be associative.
func Join[T any, K comparable](items []T, key func(T) K, join func(earlier, later T) T) []T {
	if len(items) < 2 {
		return items
	}
	var groups [][]T
	at := map[K]int{}
	for i, item := range items {
		k := key(item)
		if g, seen := at[k]; seen {
			groups[g] = append(groups[g], item)
		} else {
			at[k] = len(groups)
			groups = append(groups, items[i:i+1:i+1])
		}
	}
	joined := make([]T, len(groups))
	for i, g := range groups {
		joined[i] = joinHalves(g, join)
	}
	return joined
}

func joinHalves[T any](items []T, join func(earlier, later T) T) T {
	if len(items) == 1 {
		return items[0]
	}
	half := len(items) / 2
	return join(joinHalves(items[:half], join), joinHalves(items[half:], join))
}

// Unique returns the first of each item that repeats, in their order.
func Unique[T comparable](items []T) []T {
	return UniqueBy(items, func(item T) T { return item })
}

// UniqueBy returns the first item of each key, in their order.
func UniqueBy[T any, K comparable](items []T, key func(T) K) []T {
	return Join(items, key, func(first, _ T) T { return first })
}
