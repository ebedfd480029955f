package rule

import (
	"errors"
	"strconv"
)

const rowAbove = northWest | north | northEast

// wolfram returns an elementary rule as Golly runs it: live cells stay, and the
// three cells above a dead one decide its birth. So time runs down the plane.
func wolfram(number int) Table {
	return tabulate(func(n int) bool { return n&self != 0 || number>>mapIndex(n, rowAbove)&1 != 0 })
}

// wolframNumber returns the only elementary rule that t could be.
func wolframNumber(t Table) (number int) {
	for n := 1; n <= rowAbove; n++ {
		if t.Next(n) {
			number |= 1 << mapIndex(n, rowAbove)
		}
	}
	return number
}

func parseWolfram(digits string) (Rule, error) {
	number, err := strconv.Atoi(digits)
	if err != nil || number > 254 || number%2 != 0 {
		return Rule{}, errors.New("a Wolfram rule is an even number from 0 to 254, as in W30; an odd one would fill the plane at once")
	}
	return newRule(wolfram(number), 2), nil
}
